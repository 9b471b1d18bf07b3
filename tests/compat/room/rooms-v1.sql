BEGIN TRANSACTION;
CREATE TABLE classrooms (
    room INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    scenario BLOB NOT NULL
);
INSERT INTO "classrooms" VALUES(1,X'7B0A2022666F726D6174223A202272616E6B696E672D6578706C6F7265722D7363656E6172696F222C0A202276657273696F6E223A20312C0A202270616765223A2022776F726B73686F70222C0A20227363656E6172696F223A207B0A202022636F6465223A202249522037222C0A202022657865726369736573223A205B0A202020226631222C0A20202022646367220A20205D0A207D0A7D0A');
CREATE TABLE learners (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    device_hash TEXT NOT NULL,
    number INTEGER NOT NULL,
    alias TEXT NOT NULL DEFAULT '',
    folded_alias TEXT,
    removed INTEGER NOT NULL DEFAULT 0,
    changes INTEGER NOT NULL DEFAULT 0,
    UNIQUE (room, device_hash),
    UNIQUE (room, folded_alias)
);
INSERT INTO "learners" VALUES(1,1,'abdf0488afc1761830621aa6221cae8d2d548c1122474e99f3b61ae8d66d37a3',1,'Ada','ada',0,7);
INSERT INTO "learners" VALUES(2,1,'5945e2765637737ca51a63ea7c56665647217152d336e59fbeb5ade512b1ee57',2,'Bob','bob',0,3);
INSERT INTO "learners" VALUES(3,1,'707a53cc3f8e61cbaa4ea5d410850dbb51c2e80b7c07cf2c57eca279ec017605',3,'',NULL,1,0);
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL UNIQUE,
    ticket TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    expires REAL NOT NULL,
    state TEXT NOT NULL,
    changes INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "rooms" VALUES(1,'NJBC29','DZXCC3WC','c922622ac296b018d242a1b395e2bc8993dd06cb734577d19af99a91cbb15991',1802592000.0,'{"step":"diversity","rounds":{"diversity":{"number":2,"revealed":true}},"locked":true,"classroom":"ff20d1474cc972ce","exercising":false}',21);
CREATE TABLE votes (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    poll TEXT NOT NULL,
    round INTEGER NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (learner, poll, round)
) WITHOUT ROWID;
INSERT INTO "votes" VALUES(1,'diversity',1,'["treated-as-independent"]');
INSERT INTO "votes" VALUES(1,'diversity',2,'["right"]');
INSERT INTO "votes" VALUES(1,'diversity/task',1,'["Jaguar F-Type: road test","Jaguars of the Amazon","Used Jaguars for sale","Jaguar dealers near you"]');
INSERT INTO "votes" VALUES(2,'diversity',1,'["probabilities-added"]');
INSERT INTO "votes" VALUES(2,'diversity',2,'["right"]');
CREATE TABLE work (
    learner INTEGER NOT NULL REFERENCES learners ON DELETE CASCADE,
    classroom TEXT NOT NULL,
    place TEXT NOT NULL,
    records TEXT NOT NULL,
    PRIMARY KEY (learner, classroom)
);
INSERT INTO "work" VALUES(1,'ff20d1474cc972ce','f1','{"f1":{"answers":[["77"],["0.6667"]],"hints":1}}');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('rooms',1);
INSERT INTO "sqlite_sequence" VALUES('learners',3);
COMMIT;
PRAGMA user_version=1;
