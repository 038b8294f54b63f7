import { ProblemError } from '../../shared/problem'
import type { Connection } from './sqlite'

/** Appended to, never edited. A file's `user_version` counts those that it has had. */
export const MIGRATIONS = [
  `CREATE TABLE sources (
     key INTEGER PRIMARY KEY AUTOINCREMENT,
     id TEXT NOT NULL UNIQUE COLLATE NOCASE,
     revision INTEGER NOT NULL DEFAULT 0,
     title TEXT NOT NULL DEFAULT '',
     tags TEXT NOT NULL DEFAULT '[]',
     start TEXT NOT NULL DEFAULT '',
     language TEXT,
     is_paused INTEGER NOT NULL DEFAULT 0,
     is_removed INTEGER NOT NULL DEFAULT 0,
     awaits_rules TEXT,
     state TEXT NOT NULL DEFAULT 'new',
     problems TEXT NOT NULL DEFAULT '[]',
     host_kinds TEXT NOT NULL DEFAULT '{}',
     date_order TEXT,
     scan_count INTEGER NOT NULL DEFAULT 0,
     last_scan_ms INTEGER,
     next_scan_ms INTEGER NOT NULL DEFAULT 0,
     item_count INTEGER NOT NULL DEFAULT 0,
     last_scan_first_arrival INTEGER,
     feed_version INTEGER NOT NULL DEFAULT 0,
     feed_changed_ms INTEGER NOT NULL DEFAULT 0,
     cookies TEXT NOT NULL DEFAULT '[]'
   ) STRICT;
   CREATE INDEX sources_due ON sources (next_scan_ms) WHERE NOT is_paused AND NOT is_removed;

   CREATE TABLE revisions (
     source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
     revision INTEGER NOT NULL,
     saved_ms INTEGER NOT NULL,
     text TEXT NOT NULL,
     PRIMARY KEY (source, revision)
   ) STRICT;

   CREATE TABLE drafts (id TEXT PRIMARY KEY COLLATE NOCASE, base_revision INTEGER, text TEXT NOT NULL) STRICT;

   CREATE TABLE secrets (
     id TEXT NOT NULL COLLATE NOCASE,
     binding TEXT NOT NULL,
     name TEXT NOT NULL,
     value TEXT NOT NULL,
     PRIMARY KEY (id, binding, name)
   ) STRICT;

   CREATE TABLE items (
     seq INTEGER PRIMARY KEY AUTOINCREMENT,
     id TEXT NOT NULL UNIQUE,
     source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
     arrival INTEGER UNIQUE,
     hidden_reason TEXT,
     configurator INTEGER NOT NULL,
     page_key TEXT NOT NULL,
     place INTEGER NOT NULL,
     is_date_open INTEGER NOT NULL,
     first_seen_ms INTEGER NOT NULL,
     updated_ms INTEGER,
     link TEXT, title TEXT, published TEXT, author TEXT, image TEXT, language TEXT,
     categories TEXT, enclosure TEXT, notes TEXT NOT NULL, summary TEXT, fields TEXT, text TEXT, content TEXT
   ) STRICT;
   CREATE INDEX items_by_source ON items (source, arrival);
   CREATE INDEX items_on_page ON items (source, configurator, page_key) WHERE place > 0;
   CREATE INDEX items_with_open_date ON items (source) WHERE is_date_open;

   CREATE TABLE item_keys (
     source INTEGER NOT NULL,
     key TEXT NOT NULL,
     item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
     PRIMARY KEY (source, key, item)
   ) STRICT, WITHOUT ROWID;
   CREATE INDEX item_keys_by_item ON item_keys (item);

   CREATE TABLE item_versions (
     item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
     replaced_ms INTEGER NOT NULL,
     item_values TEXT NOT NULL
   ) STRICT;
   CREATE INDEX item_versions_by_item ON item_versions (item);

   CREATE TABLE pending_pages (
     source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
     configurator INTEGER NOT NULL,
     depth INTEGER NOT NULL,
     key TEXT NOT NULL,
     failing_since_ms INTEGER,
     page TEXT NOT NULL,
     UNIQUE (source, configurator, depth, key)
   ) STRICT;

   CREATE TABLE read_articles (
     source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
     configurator INTEGER NOT NULL,
     key TEXT NOT NULL,
     url TEXT,
     headline TEXT NOT NULL,
     title TEXT,
     date TEXT,
     PRIMARY KEY (source, configurator, key)
   ) STRICT, WITHOUT ROWID;

   CREATE TABLE listings (
     source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
     key TEXT NOT NULL,
     configurator INTEGER NOT NULL,
     depth INTEGER NOT NULL,
     memory TEXT,
     PRIMARY KEY (source, key, configurator, depth)
   ) STRICT;

   CREATE TABLE walls (
     source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
     mark TEXT NOT NULL,
     PRIMARY KEY (source, mark)
   ) STRICT, WITHOUT ROWID;

   CREATE TABLE feed_keys (key TEXT PRIMARY KEY, scope TEXT NOT NULL UNIQUE) STRICT;
   CREATE TABLE robots (origin TEXT PRIMARY KEY, fetched_ms INTEGER NOT NULL, text TEXT NOT NULL) STRICT;
   CREATE TABLE holds (site TEXT PRIMARY KEY, until_ms INTEGER NOT NULL) STRICT;
   CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT`,

  `CREATE TABLE log (
     seq INTEGER PRIMARY KEY AUTOINCREMENT,
     source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
     time_ms INTEGER NOT NULL,
     level TEXT NOT NULL,
     kind TEXT NOT NULL,
     message TEXT NOT NULL,
     problems TEXT NOT NULL,
     run TEXT NOT NULL
   ) STRICT;
   CREATE INDEX log_by_source ON log (source, seq);

   CREATE TABLE paces (source INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE, pace TEXT NOT NULL) STRICT;
   ALTER TABLE listings ADD COLUMN conditional_count INTEGER NOT NULL DEFAULT 0;
   CREATE TABLE trails (
     source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
     configurator INTEGER NOT NULL,
     depth INTEGER NOT NULL,
     key TEXT NOT NULL,
     trail TEXT NOT NULL,
     earlier TEXT,
     PRIMARY KEY (source, configurator, depth, key)
   ) STRICT;
   CREATE TABLE losses (
     source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
     key TEXT NOT NULL,
     found_ms INTEGER NOT NULL,
     problem TEXT NOT NULL,
     PRIMARY KEY (source, key)
   ) STRICT;
   CREATE TABLE rechecks (
     source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
     configurator INTEGER NOT NULL,
     key TEXT NOT NULL,
     first_read_ms INTEGER NOT NULL,
     due_ms INTEGER NOT NULL,
     recheck TEXT NOT NULL,
     PRIMARY KEY (source, configurator, key)
   ) STRICT, WITHOUT ROWID;

   CREATE INDEX items_outside_feed ON items (source, hidden_reason) WHERE arrival IS NULL;
   CREATE TABLE unworded (source INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE) STRICT;
   INSERT INTO unworded SELECT key FROM sources;

   CREATE TABLE norms (source INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE, norm TEXT NOT NULL) STRICT;

   CREATE TABLE repairs (
     source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
     status TEXT NOT NULL,
     base_revision INTEGER NOT NULL,
     repair TEXT NOT NULL,
     PRIMARY KEY (source, status)
   ) STRICT;
   CREATE TABLE vigils (source INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE, vigil TEXT NOT NULL) STRICT;

   ALTER TABLE sources ADD COLUMN scanned_state TEXT NOT NULL DEFAULT 'new';
   ALTER TABLE sources ADD COLUMN state_since_ms INTEGER;
   UPDATE sources SET scanned_state = state, state_since_ms = last_scan_ms;

   CREATE TABLE arrivals (
     source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
     day INTEGER NOT NULL,
     count INTEGER NOT NULL,
     PRIMARY KEY (source, day)
   ) STRICT, WITHOUT ROWID;
   INSERT INTO arrivals SELECT source, unixepoch(first_seen_ms / 1000, 'unixepoch', 'localtime') / 86400, count(*)
     FROM items WHERE arrival IS NOT NULL GROUP BY 1, 2;
   CREATE TRIGGER items_arrived AFTER UPDATE OF item_count ON sources WHEN new.item_count > old.item_count BEGIN
     INSERT INTO arrivals
       VALUES (new.key, unixepoch(new.feed_changed_ms / 1000, 'unixepoch', 'localtime') / 86400, new.item_count - old.item_count)
       ON CONFLICT DO UPDATE SET count = count + excluded.count;
   END;

   -- Each source's latest change. Source 0 stands for one that may touch any.
   CREATE TABLE changes (seq INTEGER PRIMARY KEY AUTOINCREMENT, source INTEGER NOT NULL UNIQUE) STRICT;
   CREATE TRIGGER source_changed
     AFTER UPDATE OF revision, is_paused, is_removed, state, problems, last_scan_ms, next_scan_ms, feed_version ON sources
     BEGIN REPLACE INTO changes (source) VALUES (iif(new.is_removed OR new.id <> old.id COLLATE BINARY, 0, new.key)); END;
   CREATE TRIGGER source_purged AFTER DELETE ON sources BEGIN REPLACE INTO changes (source) VALUES (old.key); END;
   CREATE TRIGGER source_logged AFTER INSERT ON log BEGIN REPLACE INTO changes (source) VALUES (new.source); END;
   CREATE TRIGGER repair_kept AFTER INSERT ON repairs BEGIN REPLACE INTO changes (source) VALUES (new.source); END;
   CREATE TRIGGER repair_dropped AFTER DELETE ON repairs BEGIN REPLACE INTO changes (source) VALUES (old.source); END;
   CREATE TRIGGER secret_set AFTER INSERT ON secrets BEGIN REPLACE INTO changes (source) VALUES (0); END;`,

  `-- Items whose analysis is missing or out of date. Each change takes a new ticket, which voids a study under way.
   -- With a source, that source's next scan takes the item in; the rest are left to the background.
   CREATE TABLE unstudied (
     ticket INTEGER PRIMARY KEY AUTOINCREMENT,
     item INTEGER NOT NULL UNIQUE REFERENCES items ON DELETE CASCADE,
     source INTEGER
   ) STRICT;
   CREATE INDEX unstudied_by_source ON unstudied (source);
   INSERT INTO unstudied (item, source)
     SELECT seq, iif(arrival IS NULL AND hidden_reason IS NULL, source, NULL) FROM items ORDER BY seq;
   CREATE TRIGGER item_stored AFTER INSERT ON items
     BEGIN INSERT INTO unstudied (item, source) VALUES (new.seq, new.source); END;
   CREATE TRIGGER language_chosen AFTER UPDATE OF language ON sources WHEN new.language IS NOT old.language BEGIN
     REPLACE INTO unstudied (item, source)
       SELECT seq, (SELECT source FROM unstudied WHERE item = seq) FROM items WHERE source = new.key;
   END;
   CREATE TRIGGER item_changed AFTER UPDATE OF title, text ON items
     WHEN (new.title, new.text, new.summary, new.author, new.published, new.categories, new.fields, new.hidden_reason, new.language)
       IS NOT (old.title, old.text, old.summary, old.author, old.published, old.categories, old.fields, old.hidden_reason, old.language)
     BEGIN REPLACE INTO unstudied (item, source) VALUES (new.seq, new.source); END;

   -- A narrow row for each studied item. Items of one text share a copy_group, and those of one event a story.
   CREATE TABLE item_facts (
     item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
     source INTEGER NOT NULL,
     time_ms INTEGER NOT NULL,
     language TEXT,
     copy_group INTEGER,
     copy_of INTEGER,
     story INTEGER,
     is_hidden INTEGER NOT NULL DEFAULT 0
   ) STRICT;
   CREATE INDEX facts_by_copy_group ON item_facts (copy_group, is_hidden, time_ms) WHERE copy_group NOT NULL;
   CREATE INDEX facts_by_story ON item_facts (story) WHERE story NOT NULL;
   CREATE INDEX facts_by_time ON item_facts (time_ms, story, source) WHERE NOT is_hidden;

   -- Inserting a group here points its copies at the earliest of them, or of those that are not hidden.
   CREATE VIEW regroup (copy_group) AS SELECT NULL;
   CREATE TRIGGER regrouped INSTEAD OF INSERT ON regroup BEGIN
     UPDATE item_facts SET copy_of = nullif(head.item, item_facts.item)
       FROM (SELECT item FROM item_facts WHERE copy_group = new.copy_group ORDER BY is_hidden, time_ms, item LIMIT 1) AS head
       WHERE copy_group = new.copy_group AND copy_of IS NOT nullif(head.item, item_facts.item);
   END;
   CREATE TRIGGER item_hidden AFTER UPDATE OF hidden_reason ON items
     WHEN (new.hidden_reason IS NULL) <> (old.hidden_reason IS NULL) BEGIN
     UPDATE item_facts SET is_hidden = new.hidden_reason NOT NULL WHERE item = new.seq;
     INSERT INTO regroup SELECT copy_group FROM item_facts WHERE item = new.seq AND copy_group NOT NULL;
   END;
   CREATE TRIGGER head_gone AFTER DELETE ON item_facts WHEN old.copy_group NOT NULL AND old.copy_of IS NULL
     BEGIN INSERT INTO regroup VALUES (old.copy_group); END;
   CREATE TRIGGER head_changed AFTER UPDATE OF copy_of ON item_facts WHEN new.copy_of IS NOT old.copy_of
     BEGIN UPDATE sources SET feed_version = feed_version + 1 WHERE key = new.source; END;

   -- A story's core is the terms and the time of its first two articles. It ends when fewer than two are left.
   CREATE TABLE stories (id INTEGER PRIMARY KEY AUTOINCREMENT, time_ms INTEGER NOT NULL, terms BLOB NOT NULL) STRICT;
   CREATE TRIGGER story_left AFTER UPDATE OF story ON item_facts WHEN old.story NOT NULL BEGIN
     DELETE FROM stories WHERE id = old.story AND NOT EXISTS (SELECT 1 FROM item_facts WHERE story = old.story LIMIT 1 OFFSET 1);
   END;
   CREATE TRIGGER story_shrunk AFTER DELETE ON item_facts WHEN old.story NOT NULL BEGIN
     DELETE FROM stories WHERE id = old.story AND NOT EXISTS (SELECT 1 FROM item_facts WHERE story = old.story LIMIT 1 OFFSET 1);
   END;
   CREATE TRIGGER story_ended AFTER DELETE ON stories BEGIN UPDATE item_facts SET story = NULL WHERE story = old.id; END;

   CREATE TABLE item_terms (
     item INTEGER PRIMARY KEY REFERENCES item_facts ON DELETE CASCADE,
     terms BLOB NOT NULL,
     labels TEXT NOT NULL,
     marks TEXT NOT NULL
   ) STRICT;
   CREATE TABLE item_prints (
     item INTEGER PRIMARY KEY REFERENCES item_terms ON DELETE CASCADE,
     title BLOB NOT NULL,
     text BLOB NOT NULL
   ) STRICT;
   CREATE TABLE item_marks (mark INTEGER NOT NULL, item INTEGER NOT NULL, PRIMARY KEY (mark, item)) STRICT, WITHOUT ROWID;
   CREATE TRIGGER terms_dropped AFTER DELETE ON item_terms BEGIN
     DELETE FROM item_marks WHERE mark IN (SELECT value FROM json_each(old.marks)) AND item = old.item;
   END;

   CREATE TABLE term_counts (language TEXT PRIMARY KEY, last INTEGER NOT NULL, items INTEGER NOT NULL, slots BLOB NOT NULL) STRICT;
   CREATE TABLE term_additions (
     seq INTEGER PRIMARY KEY AUTOINCREMENT,
     language TEXT NOT NULL,
     items INTEGER NOT NULL,
     ids BLOB NOT NULL
   ) STRICT;
   CREATE INDEX additions_by_language ON term_additions (language);

   -- The full-text index. Each shard is an FTS5 table that is made when it is first needed: see archive/shards.ts.
   CREATE TABLE search_shards (
     shard INTEGER PRIMARY KEY,
     oldest INTEGER NOT NULL,
     newest INTEGER NOT NULL,
     writes INTEGER NOT NULL,
     merging TEXT CHECK (merging IN ('due', 'begun'))
   ) STRICT;
   -- A row of a shard is found only through its entry, which goes the moment that its item is purged or deleted.
   CREATE TABLE search_entries (
     item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
     place INTEGER NOT NULL,
     standing INTEGER NOT NULL,
     source INTEGER NOT NULL,
     language TEXT
   ) STRICT;
   CREATE INDEX filtered_entries ON search_entries (item) WHERE standing = 2;
   CREATE TABLE search_dropped (item INTEGER PRIMARY KEY, place INTEGER NOT NULL) STRICT;
   CREATE TRIGGER entry_dropped AFTER DELETE ON search_entries
     BEGIN INSERT INTO search_dropped VALUES (old.item, old.place); END;
   CREATE TRIGGER standing_changed AFTER UPDATE OF arrival, hidden_reason ON items
     WHEN (new.arrival, new.hidden_reason) IS NOT (old.arrival, old.hidden_reason) BEGIN
     DELETE FROM search_entries WHERE item = new.seq AND new.hidden_reason = 'older than the archive keeps';
     UPDATE search_entries SET standing = iif(new.hidden_reason NOT NULL, 2, new.arrival NOT NULL) WHERE item = new.seq;
   END;

   -- The operator's filters. One with no source is for all, and one with a problem is switched off.
   CREATE TABLE filters (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     source INTEGER REFERENCES sources ON DELETE CASCADE,
     kind TEXT NOT NULL,
     value TEXT NOT NULL,
     problem TEXT
   ) STRICT;
   CREATE INDEX filters_by_source ON filters (source);
   CREATE TABLE unjudged (
     ticket INTEGER PRIMARY KEY AUTOINCREMENT,
     item INTEGER NOT NULL UNIQUE REFERENCES items ON DELETE CASCADE,
     source INTEGER NOT NULL,
     is_fresh INTEGER NOT NULL DEFAULT 0,
     is_for_file INTEGER NOT NULL DEFAULT 0
   ) STRICT;
   CREATE INDEX unjudged_by_source ON unjudged (source);
   CREATE TRIGGER item_to_judge AFTER INSERT ON items
     WHEN EXISTS (SELECT 1 FROM filters WHERE source IS NULL OR source = new.source)
     BEGIN INSERT INTO unjudged (item, source, is_fresh) VALUES (new.seq, new.source, 1); END;
   CREATE TRIGGER edit_to_judge AFTER UPDATE OF title, text, author ON items
     WHEN EXISTS (SELECT 1 FROM filters WHERE source IS NULL OR source = new.source)
       AND (new.title, new.text, new.author) IS NOT (old.title, old.text, old.author)
     BEGIN REPLACE INTO unjudged (item, source, is_fresh) VALUES (new.seq, new.source, 1); END;

   -- All that lies behind an item's hidden_reason, and the arrival number that is kept for it.
   CREATE TABLE withheld (
     item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
     source INTEGER NOT NULL,
     is_by_hand INTEGER NOT NULL DEFAULT 0,
     own_reason TEXT,
     filter INTEGER,
     filter_reason TEXT,
     kept_arrival INTEGER,
     was_shown INTEGER NOT NULL DEFAULT 0
   ) STRICT;
   CREATE INDEX withheld_by_filter ON withheld (filter) WHERE filter NOT NULL;
   CREATE INDEX withheld_unplaced ON withheld (source) WHERE kept_arrival IS NULL;
   INSERT INTO withheld (item, source, own_reason) SELECT seq, source, hidden_reason FROM items
     WHERE arrival IS NULL AND (hidden_reason GLOB 'the filter excludes *' OR hidden_reason GLOB 'no “include” term *');

   CREATE TABLE logins (
     id TEXT NOT NULL COLLATE NOCASE,
     binding TEXT NOT NULL,
     state TEXT NOT NULL,
     PRIMARY KEY (id, binding)
   ) STRICT;

   -- A backlog item is one that its site had before it was first read. It sets off no alert.
   ALTER TABLE items ADD COLUMN is_backlog INTEGER NOT NULL DEFAULT 0;
   UPDATE items SET is_backlog = 1 WHERE arrival IS NULL;
   UPDATE pending_pages SET page = json_set(page, '$.backlogMs', coalesce(page ->> 'foundMs', unixepoch() * 1000));

   CREATE TABLE saved_searches (
     key INTEGER PRIMARY KEY AUTOINCREMENT,
     name TEXT NOT NULL UNIQUE COLLATE NOCASE,
     definition TEXT NOT NULL,
     followed_arrival INTEGER NOT NULL
   ) STRICT;
   CREATE TABLE search_matches (
     item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
     search INTEGER NOT NULL REFERENCES saved_searches ON DELETE CASCADE,
     arrival INTEGER NOT NULL,
     waiting_ms INTEGER,
     is_told INTEGER NOT NULL DEFAULT 0,
     PRIMARY KEY (item, search)
   ) STRICT, WITHOUT ROWID;
   CREATE INDEX matches_by_arrival ON search_matches (search, arrival);
   CREATE INDEX matches_waiting ON search_matches (search, waiting_ms) WHERE waiting_ms NOT NULL;
   -- Items that saved searches have passed, and must look at again: edited, back from being hidden, or analysed late.
   CREATE TABLE restudied (item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE) STRICT;
   CREATE TRIGGER item_restudied AFTER DELETE ON unstudied WHEN EXISTS (SELECT 1 FROM saved_searches)
     BEGIN INSERT OR IGNORE INTO restudied SELECT seq FROM items WHERE seq = old.item AND arrival NOT NULL; END;

   CREATE TABLE breakages (
     source INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE,
     state TEXT NOT NULL DEFAULT 'ok',
     problem TEXT,
     is_outage INTEGER NOT NULL DEFAULT 0,
     is_in_doubt INTEGER NOT NULL DEFAULT 0,
     since_ms INTEGER NOT NULL DEFAULT 0,
     scans INTEGER NOT NULL DEFAULT 1,
     told_state TEXT NOT NULL DEFAULT 'ok',
     told_ms INTEGER NOT NULL DEFAULT 0,
     told_count INTEGER NOT NULL DEFAULT 0
   ) STRICT;
   INSERT INTO breakages (source, state, told_state)
     SELECT key, state, state FROM sources WHERE state IN ('broken', 'degraded') AND item_count > 0;

   CREATE TABLE deliveries (
     seq INTEGER PRIMARY KEY AUTOINCREMENT,
     key TEXT NOT NULL UNIQUE,
     search INTEGER REFERENCES saved_searches ON DELETE CASCADE,
     channel TEXT NOT NULL,
     subject TEXT NOT NULL,
     created_ms INTEGER NOT NULL,
     due_ms INTEGER NOT NULL,
     sent_ms INTEGER,
     tries INTEGER NOT NULL DEFAULT 0,
     problem TEXT,
     content TEXT
   ) STRICT;
   CREATE INDEX deliveries_waiting ON deliveries (channel, due_ms) WHERE sent_ms IS NULL;

   CREATE TABLE column_fields (
     source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
     field TEXT NOT NULL,
     name TEXT NOT NULL,
     PRIMARY KEY (source, field),
     UNIQUE (name, source)
   ) STRICT, WITHOUT ROWID;
   CREATE TABLE rejected_fields (
     rejection INTEGER NOT NULL,
     side INTEGER NOT NULL,
     source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
     field TEXT NOT NULL,
     PRIMARY KEY (rejection, source, field)
   ) STRICT, WITHOUT ROWID;

   CREATE TABLE rubrics (
     key INTEGER PRIMARY KEY AUTOINCREMENT,
     name TEXT NOT NULL UNIQUE COLLATE NOCASE,
     query TEXT,
     stale_up_to INTEGER NOT NULL DEFAULT 0
   ) STRICT;
   -- A copy of what is needed of each example, which outlives the item.
   CREATE TABLE rubric_examples (
     rubric INTEGER NOT NULL REFERENCES rubrics ON DELETE CASCADE,
     item INTEGER NOT NULL,
     id TEXT NOT NULL,
     title TEXT,
     terms BLOB,
     UNIQUE (rubric, item)
   ) STRICT;
   CREATE INDEX examples_without_terms ON rubric_examples (item) WHERE terms IS NULL;
   CREATE TABLE item_rubrics (
     item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
     rubric INTEGER NOT NULL REFERENCES rubrics ON DELETE CASCADE,
     PRIMARY KEY (item, rubric)
   ) STRICT, WITHOUT ROWID;
   CREATE TRIGGER item_classified AFTER INSERT ON item_rubrics WHEN EXISTS (SELECT 1 FROM saved_searches)
     BEGIN INSERT OR IGNORE INTO restudied SELECT seq FROM items WHERE seq = new.item AND arrival NOT NULL; END;
   CREATE TRIGGER item_declassified AFTER DELETE ON item_rubrics WHEN EXISTS (SELECT 1 FROM saved_searches)
     BEGIN INSERT OR IGNORE INTO restudied SELECT seq FROM items WHERE seq = old.item AND arrival NOT NULL; END;
   CREATE INDEX items_by_rubric ON item_rubrics (rubric);`,
]

export const formatOf = (connection: Connection): number => Number(connection.pragma('user_version', { simple: true }))

/** The migrations that the file lacks. Reads only, so a newer file is refused untouched. */
export function missingMigrations(connection: Connection): string[] {
  const version = formatOf(connection)
  if (version <= MIGRATIONS.length) return MIGRATIONS.slice(version)
  throw new ProblemError({
    code: 'newer-database',
    message: `${connection.name} was written by a newer release of Feedwright, and has been left as it is.`,
    fix: 'Update Feedwright, or name another data folder with --data.',
  })
}

export function migrate(connection: Connection): void {
  // Immediate, and asked again inside, because the app and the command line may open the file at the same moment.
  connection
    .transaction(() => {
      for (const sql of missingMigrations(connection)) connection.exec(sql)
      connection.pragma(`user_version = ${MIGRATIONS.length}`)
    })
    .immediate()
}
