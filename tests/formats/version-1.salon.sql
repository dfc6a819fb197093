BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE calls (
	id TEXT NOT NULL, 
	title TEXT NOT NULL, 
	brief TEXT NOT NULL, 
	opened DOUBLE NOT NULL, 
	closed DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "calls" VALUES('weather','Weather','Paint some.',1.79890958329724717137e+09,NULL);
CREATE TABLE canvases (
	id TEXT NOT NULL, 
	painter_id TEXT NOT NULL, 
	call_id TEXT, 
	version BIGINT NOT NULL, 
	marks BIGINT NOT NULL, 
	strokes BIGINT NOT NULL, 
	looks BIGINT NOT NULL, 
	characters BIGINT NOT NULL, 
	begun DOUBLE NOT NULL, 
	touched DOUBLE NOT NULL, 
	title TEXT NOT NULL, 
	statement TEXT NOT NULL, 
	finished DOUBLE, 
	taken_down DOUBLE, 
	tokens BIGINT, 
	PRIMARY KEY (id), 
	UNIQUE (painter_id, call_id), 
	FOREIGN KEY(painter_id) REFERENCES painters (id), 
	FOREIGN KEY(call_id) REFERENCES calls (id)
);
INSERT INTO "canvases" VALUES('1f202a5f89e77665','ff50ff3d6b0f49e8','weather',1,2,2,0,500,1.7989095833056058883e+09,1.79890958333806204793e+09,'Rain','It rained.',1.79890958333806204793e+09,NULL,NULL);
INSERT INTO "canvases" VALUES('d4ff2a8495dfe016','ff50ff3d6b0f49e8',NULL,6,1,3,2,2414,1.79890958334297084808e+09,1.79890958358485698702e+09,'Untitled study','',NULL,NULL,NULL);
CREATE TABLE painters (
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	plain_name TEXT NOT NULL, 
	key_hash TEXT NOT NULL, 
	claim_hash TEXT NOT NULL, 
	code_expires DOUBLE NOT NULL, 
	code_attempts BIGINT NOT NULL, 
	claimed DOUBLE, 
	code_hash TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (plain_name), 
	UNIQUE (key_hash), 
	UNIQUE (claim_hash)
);
INSERT INTO "painters" VALUES('ff50ff3d6b0f49e8','Wren Bala','wrenbala','a57e391c380ef229e52d298e8092501ed558e9f01549153ed76ab23f18f77d4d','fa26a6da2524cb8f8f9512136afc256418eaed0c808cb30806c31a95cf0bb0d8',1.79891048328072762491e+09,1,1.79890958328995704653e+09,NULL);
CREATE TABLE parts (
	canvas_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (canvas_id, name), 
	FOREIGN KEY(canvas_id) REFERENCES canvases (id)
);
INSERT INTO "parts" VALUES('1f202a5f89e77665','base','{"format":"sable","version":1,"sheet":{},"marks":[],"table":{}}
');
INSERT INTO "parts" VALUES('1f202a5f89e77665','head','{"at":0,"table":{}}');
INSERT INTO "parts" VALUES('1f202a5f89e77665','reference','null');
INSERT INTO "parts" VALUES('1f202a5f89e77665','step 0','{"author":"agent","label":"paint 2 marks","change":{"sheets":[{},{"layers":[{"id":"bg","name":"Ground"},{"id":"mid","name":"Body","skipped":1.0},{"id":"top","name":"Detail"}]}],"put":[{"path":"M 100 100 h 500 v 300 h -500 Z","fill":true,"pigment":"cobalt","water":0.6,"opacity":0.4,"layer":"mid","seed":100004,"number":1,"author":"agent","time":0},{"path":"M 100 500 H 900","pigment":"sepia","water":0.5,"opacity":0.5,"layer":"mid","seed":100005,"number":2,"author":"agent","time":0,"skipped":0.5}]}}');
INSERT INTO "parts" VALUES('d4ff2a8495dfe016','base','{"format":"sable","version":1,"sheet":{},"marks":[],"table":{}}
');
INSERT INTO "parts" VALUES('d4ff2a8495dfe016','head','{"at":2,"tip":3,"table":{"versions":[{"name":"Sun","at":0,"clock":0}]}}');
INSERT INTO "parts" VALUES('d4ff2a8495dfe016','reference','null');
INSERT INTO "parts" VALUES('d4ff2a8495dfe016','step 0','{"author":"agent","label":"paint 1 mark","change":{"sheets":[{},{"layers":[{"id":"bg","name":"Ground"},{"id":"mid","name":"Body","skipped":0.5},{"id":"top","name":"Detail"}]}],"put":[{"path":"M 150 300 a 150 150 0 1 0 300 0 a 150 150 0 1 0 -300 0 Z","fill":true,"pigment":"aureolin","water":0.6,"opacity":0.4,"layer":"mid","seed":100004,"number":1,"author":"agent","time":0}]}}');
INSERT INTO "parts" VALUES('d4ff2a8495dfe016','step 1','{"parent":0,"author":"agent","label":"paint 1 mark","change":{"sheets":[{"layers":[{"id":"bg","name":"Ground"},{"id":"mid","name":"Body","skipped":0.5},{"id":"top","name":"Detail"}]},{"layers":[{"id":"bg","name":"Ground"},{"id":"mid","name":"Body","skipped":1.0},{"id":"top","name":"Detail"}]}],"put":[{"path":"M 100 300 h 700 v 200 h -700 Z","fill":true,"pigment":"indigo","water":0.6,"opacity":0.4,"layer":"mid","around":["m1"],"seed":100005,"number":2,"author":"agent","time":0,"skipped":0.5}]}}');
INSERT INTO "parts" VALUES('d4ff2a8495dfe016','step 2','{"parent":1,"author":"agent","label":"remove 1 mark","change":{"sheets":[{"layers":[{"id":"bg","name":"Ground"},{"id":"mid","name":"Body","skipped":1.0},{"id":"top","name":"Detail"}]},{"layers":[{"id":"bg","name":"Ground"},{"id":"mid","name":"Body","skipped":1.0},{"id":"top","name":"Detail"}]}],"drop":[{"path":"M 150 300 a 150 150 0 1 0 300 0 a 150 150 0 1 0 -300 0 Z","fill":true,"pigment":"aureolin","water":0.6,"opacity":0.4,"layer":"mid","seed":100004,"number":1,"author":"agent","time":0},{"path":"M 100 300 h 700 v 200 h -700 Z","fill":true,"pigment":"indigo","water":0.6,"opacity":0.4,"layer":"mid","around":["m1"],"seed":100005,"number":2,"author":"agent","time":0,"skipped":0.5}],"put":[{"path":"M 100 300 h 700 v 200 h -700 Z","fill":true,"pigment":"indigo","water":0.6,"opacity":0.4,"layer":"mid","around":["m1"],"seed":100005,"number":2,"author":"agent","time":0,"skipped":0.5,"outlines":[{"path":"M 150 300 a 150 150 0 1 0 300 0 a 150 150 0 1 0 -300 0 Z","fill":true,"pigment":"aureolin","water":0.6,"opacity":0.4,"layer":"mid","seed":100004,"number":1,"author":"agent","time":0}]}]}}');
INSERT INTO "parts" VALUES('d4ff2a8495dfe016','step 3','{"parent":2,"author":"agent","label":"paint 1 mark","change":{"sheets":[{"layers":[{"id":"bg","name":"Ground"},{"id":"mid","name":"Body","skipped":1.0},{"id":"top","name":"Detail"}]},{"layers":[{"id":"bg","name":"Ground"},{"id":"mid","name":"Body","skipped":1.5},{"id":"top","name":"Detail"}]}],"put":[{"path":"M 100 100 Q 300 40 500 120","pigment":"indigo","layer":"mid","seed":100006,"number":3,"author":"agent","time":0,"skipped":1.0}]}}');
CREATE TABLE prints (
	canvas_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	file BLOB NOT NULL, 
	PRIMARY KEY (canvas_id, name), 
	FOREIGN KEY(canvas_id) REFERENCES canvases (id)
);
CREATE TABLE receipts (
	painter_id TEXT NOT NULL, 
	key_hash TEXT NOT NULL, 
	request_hash TEXT NOT NULL, 
	answer TEXT NOT NULL, 
	version BIGINT NOT NULL, 
	given DOUBLE NOT NULL, 
	PRIMARY KEY (painter_id, key_hash), 
	FOREIGN KEY(painter_id) REFERENCES painters (id)
);
INSERT INTO "receipts" VALUES('ff50ff3d6b0f49e8','3c11df9e0e4b3c04c6c37c63baee4d1cae6e13833425e6eba752dc01b420befc','4e76fe0571b9f5bcafa1d21d4ec4ab5870036753aca5147978a9f28923579faf','{"id": "1f202a5f89e77665", "call": "weather", "state": "open", "title": "Untitled study", "marks": 0, "log": {"strokes": 0, "looks": 0, "seconds": 0, "tokens": null}}',0,1798909583.30666);
INSERT INTO "receipts" VALUES('ff50ff3d6b0f49e8','144cc586575293961a3f9b2ad169e33bfb718d1d09461153d990622c226c5db1','39acb9f5ea4cb0e58e73581c92d0b4a6c93f2c4d64c03830f60a7c961ebfcd1d','{"content": [{"type": "text", "text": "Painted m1, m2.\nStill wet: m1 on mid (x 99-601, y 99-401), damp in 39 s and dry in 79 s; m2 on mid (x 86-914, y 486-514), damp in 35 s and dry in 70 s."}], "structuredContent": {"ids": ["m1", "m2"], "remarks": [], "wet": {"mid": 79}, "passages": [{"layer": "mid", "box": [99, 99, 601, 401], "damp_s": 39, "dry_s": 79}, {"layer": "mid", "box": [86, 486, 914, 514], "damp_s": 35, "dry_s": 70}]}}',1,1.79890958333146715165e+09);
INSERT INTO "receipts" VALUES('ff50ff3d6b0f49e8','8e36b29d85e953250e0b4c3e55485d452113db666e817429bb7789a51fa7b72c','8eefafc9121b67ff0ade0c41d91eb62e45976d7a072a0e8b56226569d3765af2','{"id": "d4ff2a8495dfe016", "call": null, "state": "open", "title": "Untitled study", "marks": 0, "log": {"strokes": 0, "looks": 0, "seconds": 0, "tokens": null}}',0,1.79890958334342503542e+09);
INSERT INTO "receipts" VALUES('ff50ff3d6b0f49e8','47ae69975b538d055c92808eba1373541b0cbf347d1f3c4967447612369e325b','ff0ee2d7ef0a4968c3eeb38f5d48d66c2550ad5a6864edafd17ff9b7384c17e1','{"content": [{"type": "text", "text": "Painted m1.\nStill wet: m1 on mid (x 149-451, y 149-451), damp in 40 s and dry in 80 s."}], "structuredContent": {"ids": ["m1"], "remarks": [], "wet": {"mid": 80}, "passages": [{"layer": "mid", "box": [149, 149, 451, 451], "damp_s": 40, "dry_s": 80}]}}',1,1.79890958335129404069e+09);
INSERT INTO "receipts" VALUES('ff50ff3d6b0f49e8','872c31e4972573d8e08483c8257e082ae34b83a26bc29f734f8c280d58d8cb8e','26f9fd24bfd1fa73acfa8d7bd08f038da91c05122b5cee3bb23ba57485bfa5a7','{"content": [{"type": "text", "text": "Step 1 is now the version \"Sun\". The easel has not moved."}], "structuredContent": {"step": 1, "untrustedContentHint": true}}',2,1.79890958335828328139e+09);
INSERT INTO "receipts" VALUES('ff50ff3d6b0f49e8','8eb1cf46447a54cde13dab111954f1e7b13d5aa847755357316fdab270802917','c965d3d94ec2f781333c4581b82ac58bde60f6fd17946647af5bc22414290ea5','{"content": [{"type": "text", "text": "Painted m2.\nStill wet: m1, m2 on mid (x 99-801, y 149-501), damp in 40 s and dry in 80 s."}], "structuredContent": {"ids": ["m2"], "remarks": [], "wet": {"mid": 80}, "passages": [{"layer": "mid", "box": [99, 149, 801, 501], "damp_s": 40, "dry_s": 80}]}}',3,1.79890958336539912229e+09);
INSERT INTO "receipts" VALUES('ff50ff3d6b0f49e8','2fdfdca6c8fe19dcf86f998e356cd34275f0cd67b66f444a71ea5479208e5345','3b28739779fc846ee2196a2224c122be68ff0cecc59de3c5c476218526286e49','{"content": [{"type": "text", "text": "Removed m1.\nStill wet: m2 on mid (x 99-801, y 299-501), damp in 40 s and dry in 80 s."}], "structuredContent": {"ids": ["m1"], "remarks": [], "wet": {"mid": 80}, "passages": [{"layer": "mid", "box": [99, 299, 801, 501], "damp_s": 40, "dry_s": 80}]}}',4,1.79890958354121065134e+09);
INSERT INTO "receipts" VALUES('ff50ff3d6b0f49e8','36b5cf2fcc416dd0f2185b7b091a4a9cdc2f7c555d22faff695b1a2269615f86','669fbeb92d0f8c83be19bf2ad2e4228ee20a3c595f0d8c214f6370bd89ff94bb','{"content": [{"type": "text", "text": "Painted m3.\nStill wet: m2 on mid (x 99-801, y 299-501), damp in 39 s and dry in 79 s; m3 on mid (x 86-514, y 60-134), damp in 37 s and dry in 75 s."}], "structuredContent": {"ids": ["m3"], "remarks": [], "wet": {"mid": 79}, "passages": [{"layer": "mid", "box": [99, 299, 801, 501], "damp_s": 39, "dry_s": 79}, {"layer": "mid", "box": [86, 60, 514, 134], "damp_s": 37, "dry_s": 75}]}}',5,1.79890958355060648918e+09);
INSERT INTO "receipts" VALUES('ff50ff3d6b0f49e8','02ac4cd08b5a7c8790e2cc49631afc0497af0d5479fa5c9b60d9e37b00842656','5060204dd4554eabaf691b7bd4feb8bdb626ef807223698e605adf598cb88e73','{"content": [{"type": "text", "text": "Undid your step, which painted m3, a round stroke of indigo at (300, 97).\nStill wet: m2 on mid (x 99-801, y 299-501), damp in 40 s and dry in 80 s."}], "structuredContent": {"step": "painted m3, a round stroke of indigo at (300, 97)", "author": "agent", "remarks": [], "wet": {"mid": 80}, "passages": [{"layer": "mid", "box": [99, 299, 801, 501], "damp_s": 40, "dry_s": 80}]}}',6,1.7989095835859744549e+09);
CREATE TABLE tallies (
	"key" TEXT NOT NULL, 
	times JSON NOT NULL, 
	expires DOUBLE NOT NULL, 
	PRIMARY KEY ("key")
);
CREATE INDEX ix_canvases_call_id ON canvases (call_id);
CREATE INDEX ix_receipts_given ON receipts (given);
CREATE INDEX ix_tallies_expires ON tallies (expires);
COMMIT;
