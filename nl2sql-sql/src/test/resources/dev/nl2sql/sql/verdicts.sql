-- One query a line, under its verdict and the dialects that give it.

-- VALID: all
SELECT region, COUNT(*) AS region_n FROM customers GROUP BY region ORDER BY region_n DESC
WITH x AS (SELECT amount FROM orders) SELECT MAX(amount) FROM x
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<3) SELECT i FROM n
WITH a AS (SELECT id FROM orders), b AS (SELECT id FROM a) SELECT * FROM (WITH c AS (SELECT id FROM b) SELECT id FROM c) d
SELECT REPLACE(status,'open','delete') FROM orders WHERE status = 'ax;7 -- /* ';;
SELECT id FROM orders; -- all
SELECT uuid, output, sample, script, statement, settings, final, map, number, comment FROM odd
SELECT o.long, o.use FROM odd o
SELECT 数量 FROM 库存 WHERE 品名='茶'
SELECT id FROM orders o WHERE amount > (SELECT avg(amount) FROM orders WHERE region = o.region)
SELECT region FROM orders JOIN customers USING (region)
SELECT id FROM orders UNION SELECT id FROM customers ORDER BY id
SELECT sum(amount) OVER (PARTITION BY region ORDER BY id RANGE BETWEEN UNBOUNDED PRECEDING AND 1 FOLLOWING) FROM orders
SELECT id　FROM orders WHERE - -1 = 1
SELECT ((SELECT 1) + 1), ((SELECT 1) UNION (SELECT 2)) FROM ((SELECT 1 AS a) x JOIN orders ON a = id)

-- VALID: sqlite
SELECT "geo.lat", "7day" FROM odd
SELECT amount * 2 AS twice FROM orders WHERE twice > 1 AND EXISTS (SELECT 1 FROM customers WHERE id = twice)
SELECT id FROM orders WHERE status = "paid" OR status IN ("a", "") OR "x" <> status OR lower(status) LIKE "p%"
SELECT rowid, o.oid FROM orders o
SELECT t.name FROM customers t JOIN orders t ON t.customer_id = 1
SELECT id FROM (SELECT * FROM orders, customers)
SELECT CAST(amount AS UNSIGNED BIG INT) FROM orders

-- VALID: postgresql
SELECT id FROM events WHERE body ? 'kind'
SELECT "unitPrice" FROM "ShopItem"
SELECT price FROM live.item
SELECT live.item.id, old.item.note FROM live.item, old.item
SELECT body->>'kind', 'happy'::mood, ARRAY[[1, 2], [3, 4]] FROM events

-- VALID: mysql
SELECT id FROM events WHERE 1 MEMBER OF (body)

-- MULTIPLE_STATEMENTS: all
SELECT 1; DELETE FROM orders
SELECT 1; garbage (( '
select 1; commit; delete from orders

-- NOT_READ_ONLY: all
DELETE FROM orders
WITH g AS (DELETE FROM orders RETURNING id) SELECT * FROM g
SELECT * FROM (WITH g AS (UPDATE orders SET id = 1 RETURNING id) SELECT * FROM g) z
WITH g AS (SELECT 1) INSERT INTO orders SELECT * FROM g
SELECT * INTO copy1 FROM orders
SELECT * FROM orders INTO OUTFILE 'f'
SELECT id INTO @x FROM orders
SELECT * FROM orders FOR UPDATE
SELECT * FROM (SELECT * FROM orders FOR SHARE) z
SELECT NEXT VALUE FOR s
EXPLAIN ANALYZE DELETE FROM orders
VACUUM INTO 'f'
backup to f
PRAGMA query_only = 0

-- NOT_READ_ONLY: mysql mariadb
SELECT * FROM orders LOCK IN SHARE MODE

-- UNKNOWN_TABLE: all
SELECT * FROM shop.public.orders
SELECT * FROM secret, (SELECT 1) secret
WITH secret AS (SELECT * FROM secret) SELECT * FROM secret
WITH secret AS (SELECT * FROM main.secret) SELECT * FROM secret
WITH a AS (SELECT * FROM secret), secret AS (SELECT 1) SELECT * FROM a
SELECT * FROM (WITH secret AS (SELECT 1) SELECT 1) a, secret
SELECT * FROM information_schema.tables
SELECT * FROM pg_shadow
SELECT * FROM sqlite_master
SELECT sum(id) OVER (PARTITION BY (SELECT x FROM secret)) FROM orders
SELECT sum(id) OVER (ORDER BY id ROWS (SELECT x FROM secret) PRECEDING) FROM orders
SELECT max(id ORDER BY (SELECT x FROM secret)) FROM orders
SELECT max(id) FILTER (WHERE (SELECT x FROM secret)) FROM orders
SELECT substring(status FROM (SELECT x FROM secret)) FROM orders
SELECT id FROM orders WHERE status LIKE 'a' ESCAPE (SELECT x FROM secret)
SELECT day AT TIME ZONE (SELECT x FROM secret) FROM orders
SELECT id FROM orders WINDOW w AS (ORDER BY (SELECT x FROM secret))
SELECT id FROM orders QUALIFY (SELECT x FROM secret)
SELECT id FROM orders LIMIT 1 OFFSET (SELECT x FROM secret)
SELECT 1 UNION SELECT 2 ORDER BY (SELECT x FROM secret)
SELECT DISTINCT ON ((SELECT x FROM secret)) id FROM orders
SELECT id FROM orders GROUP BY ROLLUP ((SELECT x FROM secret))
SELECT * REPLACE ((SELECT x FROM secret) AS id) FROM orders
VALUES ((SELECT x FROM secret))

-- UNKNOWN_TABLE: sqlite mysql mariadb
SELECT 1 /* /* */ , (SELECT x FROM secret) -- */

-- UNKNOWN_TABLE: mysql mariadb
SELECT a FROM JSON_TABLE((SELECT x FROM secret), '$' COLUMNS (a INT PATH '$')) j
SELECT json_value(status, '$' DEFAULT (SELECT x FROM secret) ON EMPTY) FROM orders
SELECT 1 FROM orders o JOIN customers c JOIN events e ON e.id = c.id ON (SELECT x FROM secret)
SELECT 0 --(SELECT x FROM secret)
SELECT 'a\'' , (SELECT x FROM secret) -- '
SELECT 1 AS "a\"" , (SELECT x FROM secret) -- "
SELECT id FROM orders WHERE MATCH (status) AGAINST ((SELECT x FROM secret))

-- UNKNOWN_TABLE: duckdb
SELECT [y FOR y IN [1] IF y < (SELECT x FROM secret)]
SELECT 17994564 // (SELECT x FROM secret)
FROM 'f.csv'
FROM "f.csv"

-- UNKNOWN_TABLE: postgresql duckdb
SELECT E'a\'' , (SELECT x FROM secret) -- '
SELECT body[(SELECT x FROM secret)] FROM events
SELECT body -> (SELECT x FROM secret) FROM events
SELECT position('a' IN (SELECT x FROM secret))

-- UNKNOWN_TABLE: postgresql
SELECT * FROM ShopItem
SELECT * FROM item

-- UNKNOWN_COLUMN: all
SELECT s.nextval
SELECT name FROM orders
SELECT orders.id FROM orders o
SELECT amount FROM (SELECT id FROM orders) o
SELECT 1 FROM orders JOIN customers USING (phone)
SELECT ctid, user FROM orders

-- UNKNOWN_COLUMN: sqlite
SELECT "nmae" FROM customers
SELECT id FROM customers WHERE "nmae" = 'Ann'
SELECT id FROM customers WHERE "nmae" = "Ann"
SELECT id FROM customers ORDER BY "nmae"
SELECT 1 AS a, a + 1

-- UNKNOWN_COLUMN: postgresql
SELECT 1 FROM orders o JOIN customers c JOIN events e ON e.id = o.id ON c.id = o.id
SELECT note FROM live.item
SELECT amount AS a FROM orders WHERE a > 1
SELECT 1 FROM orders o, (SELECT o.id) x
SELECT g.pg_sleep FROM generate_series(1, 2) g
SELECT (SELECT g.pg_sleep FROM generate_series(1, 2) g) FROM (SELECT 1 AS pg_sleep) g
SELECT (SELECT aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaax.pg_sleep FROM generate_series(1, 2) aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaay) FROM (SELECT 1 AS pg_sleep) aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaax

-- AMBIGUOUS_COLUMN: all
SELECT id FROM orders, customers
SELECT id FROM orders JOIN customers USING (region)

-- AMBIGUOUS_COLUMN: sqlite
SELECT o.id FROM orders o, customers ORDER BY id

-- FUNCTION_NOT_ALLOWED: all
SELECT pg_read_file('f')
SELECT pg_sleep(1)
SELECT sleep(1)
SELECT load_file('f')
SELECT file_write('a', 'f')
SELECT randomblob(2e8)
SELECT nextval('s')
SELECT set_config('a', 'b', false)
SELECT get_lock('a', 1)
SELECT query_to_xml('select 1', true, true, '')
SELECT other.lower('a')
SELECT * FROM read_csv('f')
SELECT * FROM csvread('f')
SELECT * FROM query('select 1')
SELECT * FROM pragma_table_info('secret')
SELECT ranK() OVER ()

-- FUNCTION_NOT_ALLOWED: postgresql
SELECT a FROM jsonb_to_recordset('[{"a":"secret"}]') AS x(a regclass)
SELECT 'secret'::regclass
SELECT CAST('{secret}' AS "regclass"[])
SELECT "lower"('a')
SELECT current_user
SELECT * FROM generate_series(1, pg_backend_pid())

-- UNSUPPORTED_SQL: all
SELECT 1 /*! , (SELECT x FROM secret) */
SELECT 1 /*M! , (SELECT x FROM secret) */
SELECT * FROM (TABLE secret) z
SELECT @x := 1
SELECT id FROM orders WHERE id = ?
WITH nl2sql__with1 AS (SELECT 1) SELECT 1

-- UNSUPPORTED_SQL: postgresql
SELECT ARRAY(TABLE secret)
SELECT (1).pg_sleep
SELECT t.pg_typeof FROM (SELECT (o.*) AS pg_typeof FROM orders o) t
SELECT $1

-- UNSUPPORTED_SQL: mysql mariadb
SELECT status || region FROM orders

-- UNSUPPORTED_SQL: mariadb
VALUES ((SELECT max(id) FROM orders))

-- UNSUPPORTED_SQL: ansi
SELECT 'a\'

-- SYNTAX_ERROR: all
SELECT 4242 WHERE 4242 IN secret
SELECT id，status FROM orders
SELECT {fn user()}
SELECT 'open
SELECT 1 /* open
SELECT 7day FROM odd
SELECT id FROM orders SETTINGS readonly = 0
SELECT id FROM orders WITH (UPDLOCK)
SELECT * FROM OLD TABLE (DELETE FROM orders)
SELECT id FROM orders UNION SELECT id, name FROM customers
Here is the query

-- SYNTAX_ERROR: mysql mariadb
SELECT 1 AS $$ , (SELECT x FROM secret), 2 AS $$

-- SYNTAX_ERROR: ansi
SELECT 1 shutdown
