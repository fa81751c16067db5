-- A run store as version 2 wrote it. It never changes.
BEGIN TRANSACTION;
CREATE TABLE contracts (id INTEGER PRIMARY KEY, schema TEXT NOT NULL UNIQUE);
INSERT INTO "contracts" VALUES(1,'{"type":"object","required":["books","voucher"]}');
INSERT INTO "contracts" VALUES(2,'{"type":"integer","minimum":0}');
INSERT INTO "contracts" VALUES(3,'{"type":"string"}');
INSERT INTO "contracts" VALUES(4,'{"type":"integer","exclusiveMinimum":0}');
INSERT INTO "contracts" VALUES(5,'{"type":"object","required":["receipt"]}');
INSERT INTO "contracts" VALUES(6,'{"type":"object","required":["cents","voucher"]}');
INSERT INTO "contracts" VALUES(7,'{"type":"object","required":["due"],"properties":{"due":{"type":"integer","minimum":0}}}');
CREATE TABLE counts (
  tier TEXT NOT NULL, box TEXT NOT NULL, calls INTEGER NOT NULL, breaks INTEGER NOT NULL,
  bad_inputs INTEGER NOT NULL, unchecked INTEGER NOT NULL, PRIMARY KEY (tier, box)) WITHOUT ROWID;
INSERT INTO "counts" VALUES('dev','bank',1,0,1,1);
INSERT INTO "counts" VALUES('dev','bill',1,1,0,0);
INSERT INTO "counts" VALUES('dev','catalogue',2,0,0,0);
INSERT INTO "counts" VALUES('dev','order',1,1,0,1);
INSERT INTO "counts" VALUES('dev','voucher',1,1,0,0);
CREATE TABLE forgotten (trace_id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE runs (
  id INTEGER PRIMARY KEY, trace_id TEXT NOT NULL, tier TEXT NOT NULL, kept_at INTEGER NOT NULL,
  start_ns INTEGER NOT NULL, failed INTEGER NOT NULL, outcome TEXT NOT NULL,
  UNIQUE (trace_id, tier));
INSERT INTO "runs" VALUES(1,'a287fdb623dbbda4d3dda78d357a1ae0','dev',1798193723,1798193722780066379,0,'box');
CREATE TABLE spans (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, span_id TEXT NOT NULL,
  parent_id TEXT NOT NULL, start_ns INTEGER NOT NULL, end_ns INTEGER NOT NULL,
  error INTEGER NOT NULL, outside INTEGER NOT NULL, box TEXT NOT NULL, name TEXT NOT NULL,
  service TEXT NOT NULL, message TEXT NOT NULL,
  in_state TEXT NOT NULL, in_value TEXT NOT NULL, in_violation TEXT NOT NULL,
  out_state TEXT NOT NULL, out_value TEXT NOT NULL, out_violation TEXT NOT NULL, callee TEXT NOT NULL DEFAULT '', is_tool INTEGER NOT NULL DEFAULT 0, excuse INTEGER NOT NULL DEFAULT 0, stack TEXT NOT NULL DEFAULT '', in_absence INTEGER NOT NULL DEFAULT 0, in_contract INTEGER NOT NULL DEFAULT 0, out_absence INTEGER NOT NULL DEFAULT 0, out_contract INTEGER NOT NULL DEFAULT 0,
  UNIQUE (run, span_id));
INSERT INTO "spans" VALUES(1,'32e38e3e7a579f48','e093a1abcd0bfc8b',1798193722873204716,1798193723046852003,0,0,'bill','bill','bill','','held','{"books":["atlas","poems"],"voucher":"GIFT50"}','','violated','-900','{"pointer":"","expected":"must be at least 0","found":"-900"}','',0,0,'',0,1,0,2);
INSERT INTO "spans" VALUES(1,'3ca0da2c873f29a2','32e38e3e7a579f48',1798193722953465756,1798193722994120554,0,0,'catalogue','catalogue','catalogue','','held','"poems"','','held','1200','','',0,0,'',0,3,0,4);
INSERT INTO "spans" VALUES(1,'84ce10e07f8fef6d','e093a1abcd0bfc8b',1798193723050085828,1798193723050173239,1,1,'bank','bank','bank','not run','violated','-900','{"pointer":"","expected":"must be at least 0","found":"-900"}','not-recorded','','','',0,0,'',0,2,0,5);
INSERT INTO "spans" VALUES(1,'a26cbbd00a08249c','32e38e3e7a579f48',1798193722997598894,1798193723037590602,0,0,'voucher','voucher','voucher','','held','{"cents":4100,"voucher":"GIFT50"}','','violated','{"due":-900}','{"pointer":"/due","expected":"must be at least 0","found":"-900"}','',0,0,'',0,6,0,7);
INSERT INTO "spans" VALUES(1,'e093a1abcd0bfc8b','0000000000000000',1798193722780066379,1798193723058804619,1,0,'order','order','order','exit 1','held','{"books":["atlas","poems"],"voucher":"GIFT50","email":"‹string 18›"}','','not-recorded','','','',0,0,'',0,0,0,5);
INSERT INTO "spans" VALUES(1,'efc41ae296ab8a8f','32e38e3e7a579f48',1798193722909893034,1798193722949789490,0,0,'catalogue','catalogue','catalogue','','held','"atlas"','','held','2900','','',0,0,'',0,3,0,4);
CREATE TABLE subjects (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, digest TEXT NOT NULL,
  PRIMARY KEY (run, digest)) WITHOUT ROWID;
INSERT INTO "subjects" VALUES(1,'b781dedac12803e31b1d0e5164151cebe7d644b21ed906476365db0b05b7ce91');
CREATE INDEX runs_by_age ON runs (tier, kept_at);
COMMIT;
PRAGMA user_version = 2;
