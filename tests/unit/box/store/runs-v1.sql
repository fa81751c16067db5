-- A run store as version 1 wrote it. It never changes.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE runs (
  id INTEGER PRIMARY KEY, trace_id TEXT NOT NULL, tier TEXT NOT NULL, kept_at INTEGER NOT NULL,
  start_ns INTEGER NOT NULL, failed INTEGER NOT NULL, outcome TEXT NOT NULL,
  UNIQUE (trace_id, tier));
INSERT INTO runs VALUES(1,'8ab4e1c4e9572bf1048e9fd3f28956e4','dev',1798171017,1798171017390976707,0,'box');
CREATE TABLE spans (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, span_id TEXT NOT NULL,
  parent_id TEXT NOT NULL, start_ns INTEGER NOT NULL, end_ns INTEGER NOT NULL,
  error INTEGER NOT NULL, outside INTEGER NOT NULL, box TEXT NOT NULL, name TEXT NOT NULL,
  service TEXT NOT NULL, message TEXT NOT NULL,
  in_state TEXT NOT NULL, in_value TEXT NOT NULL, in_violation TEXT NOT NULL,
  out_state TEXT NOT NULL, out_value TEXT NOT NULL, out_violation TEXT NOT NULL,
  UNIQUE (run, span_id));
INSERT INTO spans VALUES(1,'1fffee11b547bf88','501658fdd1335122',1798171017883252940,1798171017928766107,0,0,'voucher','voucher','voucher','','held','{"cents":4100,"voucher":"GIFT50"}','','violated','{"due":-900}','{"pointer":"/due","expected":"must be at least 0","found":"-900"}');
INSERT INTO spans VALUES(1,'501658fdd1335122','7552395fbfe1605e',1798171017680024368,1798171017940276999,0,0,'bill','bill','bill','','held','{"books":["atlas","poems"],"voucher":"GIFT50"}','','violated','-900','{"pointer":"","expected":"must be at least 0","found":"-900"}');
INSERT INTO spans VALUES(1,'7552395fbfe1605e','0000000000000000',1798171017390976707,1798171017953556544,1,0,'order','order','order','exit 1','held','{"books":["atlas","poems"],"voucher":"GIFT50","email":"‹string 18›"}','','not-recorded','','');
INSERT INTO spans VALUES(1,'e20977ead789b063','501658fdd1335122',1798171017758949812,1798171017822903860,0,0,'catalogue','catalogue','catalogue','','held','"atlas"','','held','2900','');
INSERT INTO spans VALUES(1,'f0b63f63be7322ff','501658fdd1335122',1798171017826610730,1798171017879275207,0,0,'catalogue','catalogue','catalogue','','held','"poems"','','held','1200','');
INSERT INTO spans VALUES(1,'fa12724bacbf75c3','7552395fbfe1605e',1798171017943832173,1798171017943912793,1,1,'bank','bank','bank','not run','violated','-900','{"pointer":"","expected":"must be at least 0","found":"-900"}','not-recorded','','');
CREATE TABLE subjects (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, digest TEXT NOT NULL,
  PRIMARY KEY (run, digest)) WITHOUT ROWID;
INSERT INTO subjects VALUES(1,'b781dedac12803e31b1d0e5164151cebe7d644b21ed906476365db0b05b7ce91');
CREATE TABLE forgotten (trace_id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE counts (
  tier TEXT NOT NULL, box TEXT NOT NULL, calls INTEGER NOT NULL, breaks INTEGER NOT NULL,
  bad_inputs INTEGER NOT NULL, unchecked INTEGER NOT NULL, PRIMARY KEY (tier, box)) WITHOUT ROWID;
INSERT INTO counts VALUES('dev','bank',1,0,1,1);
INSERT INTO counts VALUES('dev','bill',1,1,0,0);
INSERT INTO counts VALUES('dev','catalogue',2,0,0,0);
INSERT INTO counts VALUES('dev','order',1,1,0,1);
INSERT INTO counts VALUES('dev','voucher',1,1,0,0);
CREATE INDEX runs_by_age ON runs (tier, kept_at);
COMMIT;
PRAGMA user_version = 1;
