BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE dailies (
	kind VARCHAR(32) NOT NULL, 
	day DATE NOT NULL, 
	level VARCHAR(16) NOT NULL, 
	score DOUBLE, 
	puzzle JSON NOT NULL, 
	fingerprint VARCHAR(32) NOT NULL, 
	PRIMARY KEY (kind, day)
);
INSERT INTO "dailies" VALUES('nurikabe','2025-12-01','easy',67.4,'{"kind": "nurikabe", "width": 8, "height": 8, "clues": [[7, null, null, null, null, 3, null, null], [null, null, null, null, 3, null, null, null], [null, null, null, null, null, 7, null, 1], [null, null, null, null, null, null, null, null], [null, null, null, null, null, null, 1, null], [null, null, null, null, null, 3, null, null], [null, null, null, 2, null, null, null, null], [null, null, null, null, null, null, null, null]]}','fda803f25d14fc422c1c4fa0b45bcad7');
INSERT INTO "dailies" VALUES('double-choco','2025-12-01','easy',62.1,'{"kind": "double-choco", "width": 8, "height": 8, "clues": [[null, null, null, null, null, null, null, null], [4, null, null, null, null, 2, 6, null], [null, null, null, 1, 1, null, null, null], [null, 8, null, null, null, null, null, null], [null, null, null, null, null, 1, null, null], [null, null, null, null, null, null, null, null], [2, null, null, null, null, null, 1, null], [null, null, null, null, null, null, null, null]], "gray": [[1, 1, 0, 0, 1, 0, 0, 0], [1, 1, 0, 0, 1, 0, 0, 0], [0, 0, 0, 0, 0, 0, 1, 0], [0, 0, 0, 1, 1, 0, 0, 1], [0, 1, 0, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 0, 1, 1], [0, 0, 0, 0, 0, 0, 0, 1]]}','dc935a52f2ee005ad6d5f08037e2f916');
INSERT INTO "dailies" VALUES('nurikabe','2025-12-02','easy',70.8,'{"kind": "nurikabe", "width": 10, "height": 10, "clues": [[null, null, null, null, 4, null, null, 3, null, 3], [null, null, null, 3, null, null, null, null, null, null], [null, null, null, null, null, null, null, null, null, null], [null, null, null, 1, null, null, null, null, null, null], [null, null, null, null, null, null, 1, null, null, null], [null, null, null, null, null, null, null, null, 3, null], [null, null, null, null, 6, null, null, null, null, null], [null, 5, null, null, null, 1, null, null, null, null], [null, null, 3, null, null, null, null, null, null, null], [null, 2, null, null, null, null, null, 2, null, 5]]}','a49eb52fb003d3e56be2ad388904d85d');
INSERT INTO "dailies" VALUES('double-choco','2025-12-02','easy',69.6,'{"kind": "double-choco", "width": 10, "height": 10, "clues": [[null, null, null, null, null, null, null, null, null, null], [null, null, null, 1, null, null, null, null, null, null], [null, null, null, null, null, null, 3, null, 5, null], [6, 4, null, null, 1, null, null, null, null, null], [null, null, null, null, null, null, null, null, 1, null], [null, null, null, null, null, null, null, 1, null, null], [null, null, 4, null, null, null, null, null, null, null], [5, null, null, null, null, null, null, 1, 1, 2], [null, null, null, null, null, null, null, null, null, null], [null, null, null, null, null, null, 3, null, null, null]], "gray": [[0, 0, 0, 1, 1, 1, 1, 1, 1, 1], [0, 1, 1, 1, 0, 1, 0, 0, 0, 1], [1, 1, 1, 1, 1, 1, 1, 1, 1, 0], [0, 0, 0, 0, 1, 1, 1, 1, 1, 0], [0, 0, 1, 0, 0, 0, 0, 1, 0, 0], [0, 0, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 1, 0, 0, 0, 0, 1, 1], [0, 0, 1, 0, 0, 1, 1, 1, 1, 0], [0, 0, 1, 1, 1, 1, 1, 1, 0, 0], [0, 0, 0, 1, 1, 1, 1, 1, 0, 0]]}','4ea6bc9d448dfa77701e849926801731');
INSERT INTO "dailies" VALUES('nurikabe','2025-12-03','medium',76.3,'{"kind": "nurikabe", "width": 8, "height": 8, "clues": [[null, 3, null, null, null, null, null, null], [null, null, null, null, 3, null, null, null], [null, null, null, null, null, null, null, null], [3, null, null, null, null, null, null, null], [null, 3, null, 3, null, null, null, null], [null, null, null, null, 1, null, null, null], [null, null, null, null, null, null, null, null], [4, null, null, null, null, null, 7, null]]}','39c8a0730df9f4a7d069b94de83b815d');
INSERT INTO "dailies" VALUES('double-choco','2025-12-03','medium',75.0,'{"kind": "double-choco", "width": 8, "height": 8, "clues": [[null, null, null, null, null, null, null, null], [null, null, null, null, null, null, 1, null], [null, 3, null, null, null, null, null, null], [null, null, null, null, 1, null, null, 4], [3, null, null, 2, null, null, null, null], [null, null, 5, null, null, null, null, null], [null, 6, null, null, 6, null, null, null], [null, null, null, null, null, null, 2, null]], "gray": [[1, 1, 1, 0, 1, 1, 0, 0], [0, 1, 1, 1, 0, 0, 0, 1], [0, 0, 1, 1, 0, 0, 0, 0], [0, 0, 1, 1, 0, 0, 0, 1], [0, 1, 0, 0, 0, 0, 0, 1], [0, 1, 1, 1, 1, 1, 0, 1], [0, 0, 1, 1, 1, 1, 0, 1], [0, 0, 0, 1, 1, 1, 1, 1]]}','fe8f8d25679ceca66cb16c60d8af3082');
CREATE TABLE jobs (
	id VARCHAR(32) NOT NULL, 
	state VARCHAR(16) NOT NULL, 
	arguments JSON NOT NULL, 
	progress DOUBLE NOT NULL, 
	result JSON, 
	error TEXT, 
	attempts INTEGER NOT NULL, 
	holder VARCHAR(32), 
	created_at DOUBLE NOT NULL, 
	lease_until DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "jobs" VALUES('c3628dcc1c9c7c043e52f0f448561c30','failed','{"seed": 7961832477641559, "kind": "nurikabe", "width": 30, "height": 30, "level": "expert", "symmetric": false}',0.0,NULL,'time ran out before a puzzle of this size and level was found',1,'cd027cd4a85e778b6687147841e33de3',1.79819159355496144291e+09,1.79819160181007766719e+09);
INSERT INTO "jobs" VALUES('4d018fde1bfed01e8ad6f8e94e3c6225','done','{"seed": 7913124880157729, "kind": "nurikabe", "width": 6, "height": 5, "level": "beginner", "symmetric": false}',1.0,'{"puzzle": {"kind": "nurikabe", "width": 6, "height": 5, "clues": [[null, null, null, null, 1, null], [null, null, 2, null, null, null], [null, null, null, null, null, 3], [null, null, null, null, null, null], [null, null, null, null, null, 6]]}, "level": "beginner", "score": 58.0, "seed": 7913124880157729}',NULL,1,'a12503fd3819c1ad00baa357b80f39fe',1.79819167051824855803e+09,1.79819167990126967428e+09);
INSERT INTO "jobs" VALUES('87c6f60b3a362cfb4d09d9a103511434','cancelled','{"seed": 4193034450897053, "kind": "double-choco", "width": 30, "height": 30, "level": "expert", "symmetric": false}',0.0,NULL,NULL,1,'6afd0248479372ee1e1d6cd44cbccd72',1.79819168527602171901e+09,1.7981916932971038818e+09);
INSERT INTO "jobs" VALUES('b2e223b2badffe0cca038589c3aa6dd1','running','{"seed": 7, "kind": "double-choco", "width": 6, "height": 4, "level": "beginner", "symmetric": false}',0.0,NULL,NULL,1,'ec960b5442a20d8b3ac85570871ee8e5',1.79819168535397505767e+09,1.79819169336764144891e+09);
CREATE TABLE ratings (
	kind VARCHAR(32) NOT NULL, 
	code VARCHAR(32) NOT NULL, 
	player VARCHAR(32) NOT NULL, 
	day DATE NOT NULL, 
	level VARCHAR(16) NOT NULL, 
	comment TEXT NOT NULL, 
	PRIMARY KEY (kind, code, player)
);
INSERT INTO "ratings" VALUES('double-choco','2025-12-03','3ddfedebbd0bd4c0342276204403f5c2','2026-12-25','hard','Ça se corse 🧩 ''quoted'' <b>bold</b>');
INSERT INTO "ratings" VALUES('nurikabe','6','ed12db91e8cd0938e1c0939b49096fe9','2026-12-25','easy','A gentle nurikabe');
INSERT INTO "ratings" VALUES('double-choco','6','58690317dd99ed4a987aa37b0b9f8527','2026-12-25','easy','A gentle double-choco');
INSERT INTO "ratings" VALUES('nurikabe','0','175543e6c21c7aeedab021a973faa519','2026-12-25','easy','');
INSERT INTO "ratings" VALUES('nurikabe','0','c045541e346c27e287c2d8119b6e7218','2026-12-25','medium','=1+1
second line');
CREATE TABLE solves (
	kind VARCHAR(32) NOT NULL, 
	code VARCHAR(32) NOT NULL, 
	player VARCHAR(32) NOT NULL, 
	day DATE NOT NULL, 
	seconds DOUBLE, 
	hints INTEGER NOT NULL, 
	PRIMARY KEY (kind, code, player)
);
INSERT INTO "solves" VALUES('nurikabe','2025-12-01','32f5af72c8827481b9c5c0e4a153e8b6','2026-12-25',3.0,0);
INSERT INTO "solves" VALUES('nurikabe','2025-12-02','75f2da66b0e187cdf0e5cf95f3007abe','2026-12-25',4.0,0);
INSERT INTO "solves" VALUES('double-choco','2025-12-02','bdb79bbdf58c792af79992b9c3f0e06b','2026-12-25',5.0,0);
INSERT INTO "solves" VALUES('nurikabe','2025-12-03','d466c8cc97bf3d9a63539253110d0db8','2026-12-25',2.0,0);
INSERT INTO "solves" VALUES('double-choco','2025-12-03','3ddfedebbd0bd4c0342276204403f5c2','2026-12-25',4.0,0);
INSERT INTO "solves" VALUES('nurikabe','6','ed12db91e8cd0938e1c0939b49096fe9','2026-12-25',2.0,0);
INSERT INTO "solves" VALUES('double-choco','6','58690317dd99ed4a987aa37b0b9f8527','2026-12-25',3.0,0);
INSERT INTO "solves" VALUES('nurikabe','0','175543e6c21c7aeedab021a973faa519','2026-12-25',95.0,0);
INSERT INTO "solves" VALUES('nurikabe','0','c045541e346c27e287c2d8119b6e7218','2026-12-25',200.0,2);
INSERT INTO "solves" VALUES('nurikabe','0','935d8cfc510f4a26e717e25274d0582f','2026-12-25',NULL,0);
CREATE INDEX solves_by_time ON solves (kind, code, seconds);
CREATE INDEX ix_jobs_created_at ON jobs (created_at);
CREATE INDEX ix_jobs_state ON jobs (state);
COMMIT;
