"""Deflate's preset dictionary for links of version 1. With one byte changed, none of them would open."""

DICTIONARY = (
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
