"""Deflate's preset dictionary for each version of link. With one byte changed, none of those would open."""

_VERSION_1 = (
    b'"duet":{"title":"parts":[{"name":"brief":"painter":"guide":"leans_on":"claims":[{"holder":"finished":'
    b'["grade",{"angle":"pigment":"fade":["charge",[{"x":"y":"spread":"strength":["spatter",{"density":"size":'
    b'["gesture",{"pressure":[0."speed":[0."tilt":[0.["soft_toward",["softness",["ragged",["within",["m'
    b'["around",["lift",["blend",["in_front",["mask",["salt",["note",["width",["board",{"slope":'
    b'"title":"paper":"hot-press","rough","toned","shape":"portrait","square","held":true,"clock":'
    b'["pigment","quinacridone-rose","permanent-rose","alizarin-crimson","cadmium-red","peach",'
    b'"cadmium-yellow","aureolin","naples-yellow","ultramarine","cerulean","phthalo-blue","cobalt","indigo",'
    b'"sap-green","viridian","olive-green","yellow-ochre","burnt-sienna","raw-umber","sepia","paynes-grey",'
    b'"neutral-tint","lamp-black"]\n["brush","dry","fan","rake","pencil","flat","liner","mop",null]\n'
    b'["fill",true,true,null,null]\n["water",["pressure",70,70,["opacity",'
    b'["layer","bg","bg","mid","mid","top","top"]\n["seed",0,0,0,0]\n["number",1,1,1,1]\n'
    b'["author","human","human","agent","agent"]\n["time",0,0,0,0]\n["skipped",null,50,50,50]\n\n'
    b'{"sheet":{"layers":[{"id":"bg","name":"Ground","skipped":0.5},{"id":"mid","name":"Body","skipped":'
    b'{"id":"top","name":"Detail","skipped":.0}]},"count":'
    b'\n["path","1M # # Q # # # # L # # L # # Z","0M # # C # # # # # # C # # # # # # Z","0M # # C #'
)

_VERSION_2 = (
    b'"ledger":{"painters":[{"id":"human","kind":"human"},{"id":"agent","kind":"agent"},{"id":"guest","kind":'
    b'"human","name":"an earlier painter"}],"next_number":"claims":[[{}}\n["revised_by",["guest"],"outlines":'
) + (
    _VERSION_1.replace(b'["author","human","human"', b'["painter","guest","guest"')
    .replace(b'"shape":"portrait","square"', b'"size":[1000,1400],')
    .replace(b'"Body",', b'"Body","order":1024,')
    .replace(b'"Detail",', b'"Detail","order":2048,')
)
DICTIONARIES = {1: _VERSION_1, 2: _VERSION_2}
