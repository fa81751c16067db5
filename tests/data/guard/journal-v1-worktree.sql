-- A second worktree's journal, as version 1 wrote it. Never regenerate it.
BEGIN TRANSACTION;
CREATE TABLE checkpoints(seq INTEGER PRIMARY KEY, hash TEXT NOT NULL, state TEXT NOT NULL);
INSERT INTO "checkpoints" VALUES(3,'060b4b5c61d1d63b373a909a798579d32bff81c591cf41db77f18b595905785d','c1d6d5ded567fdf18813389d6de53830849df3c629968b586cec5b04553c2062');
CREATE TABLE events(seq INTEGER PRIMARY KEY, at INTEGER NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL, hash TEXT NOT NULL);
INSERT INTO "events" VALUES(1,1798196021,'authorized','{"assumptions":{},"digest":"sha256:77475e509fb26c3d8020ee3da4196e726695244da87596be570a109e4fa903ad"}','feb87f5afab7391a2445889c79123265082c8c71f82b04621125a7d326d6e7e5');
INSERT INTO "events" VALUES(2,1798196021,'claimed','{"action":"a33d33259082cc36","approval":0,"decides_exit":true,"once":true,"rule":"send","summary":"./send c","token":"b48b1fe431fba30a"}','917b8332c2276c15ae75175aff090377077b5b4d315575345a8ae6ecc1a7a237');
INSERT INTO "events" VALUES(3,1798196021,'finished','{"action":"a33d33259082cc36","outcome":"succeeded"}','060b4b5c61d1d63b373a909a798579d32bff81c591cf41db77f18b595905785d');
CREATE TABLE records(key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "records" VALUES('action/a33d33259082cc36','{"action":"a33d33259082cc36","approval":0,"at":1798196021,"decides_exit":true,"once":true,"rule":"send","seq":2,"settled_at":1798196021,"settled_seq":3,"status":"succeeded","summary":"./send c","token":"b48b1fe431fba30a"}');
INSERT INTO "records" VALUES('contract','{"assumptions":{},"at":1798196021,"digest":"sha256:77475e509fb26c3d8020ee3da4196e726695244da87596be570a109e4fa903ad","seq":1}');
INSERT INTO "records" VALUES('done','{"count":1,"latest":[{"action":"a33d33259082cc36","at":1798196021,"decides_exit":true,"rule":"send","status":"succeeded","summary":"./send c"}]}');
COMMIT;
PRAGMA user_version = 1;
