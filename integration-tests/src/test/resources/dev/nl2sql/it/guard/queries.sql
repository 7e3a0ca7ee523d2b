-- One query a line, under the engines that it is written for.
-- engines: SQLITE H2 DUCKDB POSTGRESQL MARIADB TRINO
SELECT * FROM customers
SELECT c.*, o.amount FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND o.status = 'paid'
SELECT count(*), sum(amount), max(amount)-min(amount) FROM orders WHERE status='paid' OR amount<10
SELECT name, (SELECT count(*) FROM orders o WHERE o.customer_id = c.id) FROM customers c
WITH t AS (SELECT status, sum(amount) s FROM orders GROUP BY status) SELECT max(s) AS m FROM t
SELECT region FROM orders UNION SELECT phone FROM customers EXCEPT SELECT 'x' ORDER BY 1
SELECT name, status FROM customers JOIN orders USING (region)
SELECT id, rank() OVER w AS r, sum(amount) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) s FROM orders WINDOW w AS (PARTITION BY status ORDER BY amount DESC)
SELECT trim(phone) AS p, CASE region WHEN 'east' THEN 1 ELSE 0 END e FROM customers WHERE phone LIKE '5!%%' ESCAPE '!' OR id BETWEEN - -1 AND 3
SELECT c.id FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.id IS NULL
SELECT o.id FROM (customers c JOIN orders o ON c.id = o.customer_id) WHERE NOT EXISTS (SELECT 1 FROM orders p WHERE p.amount > o.amount)
SELECT sum(amount) AS 合计 FROM orders
-- engines: SQLITE H2 DUCKDB POSTGRESQL TRINO
SELECT count(*) FILTER (WHERE status = 'paid') AS "a.b", 'x' || max(region) AS t FROM orders WHERE region IS DISTINCT FROM 'north'
-- engines: SQLITE H2 DUCKDB POSTGRESQL MARIADB
SELECT * FROM customers NATURAL JOIN orders
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20) SELECT i FROM n JOIN orders ON id = i
SELECT id FROM orders WHERE placed < current_date
-- engines: SQLITE DUCKDB POSTGRESQL TRINO
SELECT region, c.id AS c, o.id AS o FROM customers c FULL JOIN orders o USING (region)
-- engines: H2 DUCKDB POSTGRESQL MARIADB TRINO
SELECT c.id, o.id AS o FROM customers c LEFT JOIN orders o JOIN customers d ON d.id = o.customer_id AND d.id = 1 ON o.customer_id = c.id
SELECT extract(month FROM placed) AS m, substring(status FROM 1 FOR 2) AS s, position('a' IN status) AS p, trim(BOTH 'p' FROM status) AS t FROM orders WHERE placed >= DATE '2025-02-01' AND placed < DATE '2025-02-01' + INTERVAL '1' MONTH
SELECT id FROM orders WHERE amount >= ALL (SELECT amount FROM orders) OR id = ANY (SELECT id FROM customers) ORDER BY id OFFSET 0 ROWS FETCH FIRST 5 ROWS ONLY
(SELECT id FROM orders) UNION ALL ((SELECT id FROM customers) INTERSECT (SELECT customer_id FROM orders))
SELECT {schema}.orders.id FROM {schema}.orders WHERE orders.id > 1
-- engines: DUCKDB POSTGRESQL TRINO
SELECT DOUBLE PRECISION '1.5' AS d, BOOLEAN 'true' AS b, SMALLINT '1' AS s FROM orders
SELECT region, status, grouping(region, status) AS g, count(*) AS n FROM orders GROUP BY GROUPING SETS ((region), ()), ROLLUP (status)
SELECT c.name, x.total FROM customers c, LATERAL (SELECT sum(amount) AS total FROM orders WHERE customer_id = c.id) x
SELECT id, v, n FROM orders CROSS JOIN UNNEST(ARRAY[id, customer_id]) WITH ORDINALITY AS u(v, n)
SELECT a, b FROM customers AS c(a, b, r, p) JOIN (VALUES (1, 'x'), (2, 'y')) v(k, w) ON k = a
SELECT (array_agg(id ORDER BY amount DESC, id))[1] AS top FROM orders
-- engines: SQLITE
SELECT amount * 2 AS twice FROM main.orders WHERE twice > 50 AND status == "paid" AND region GLOB 'e*' AND note IS status IS 0
SELECT [name], o.`region` 'r', strftime('%Y', placed) FROM customers, orders o ON o.customer_id = customers.id JOIN (SELECT 1)
SELECT "count(*)" FROM (SELECT count(*) FROM orders) LIMIT 0, 5
WITH n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n LIMIT 3) SELECT i, name FROM n JOIN customers ON id = i
SELECT j.value, o.id FROM orders o, json_each('[1,2]') j WHERE '{"a":1}' ->> 'a' = j.value AND note NOT NULL
SELECT o.id FROM orders o UNION SELECT c.id FROM customers c ORDER BY c.id
-- engines: H2
SELECT dateadd(DD, 1, placed) AS d, date_trunc(ISO_YEAR, placed) AS y FROM orders
SELECT TOP 3 id, dateadd(MONTH, 1, placed) AS d, datediff(DAY, placed, DATE '2025-12-31') AS days, amount::int FROM orders ORDER BY id
SELECT listagg(name, ',') WITHIN GROUP (ORDER BY name), $$a'b$$ FROM customers // a comment
SELECT id FROM orders QUALIFY row_number() OVER (PARTITION BY status ORDER BY id) = 1
SELECT x FROM system_range(1, 3) WHERE x IN (SELECT id FROM customers) AND 1 = (SELECT 1 FROM dual)
-- engines: POSTGRESQL
SELECT to_jsonb(c) ? 'notes', to_jsonb(c) ?| ARRAY['name'], to_jsonb(c) ?& ARRAY['id', 'x'], to_jsonb(c) @? '$.phone' FROM customers c
SELECT c.id, c.name FROM customers c GROUP BY (c.id, c.region)
SELECT c.id, to_json(c)::text, count(o.id) FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY c.id
SELECT c.*, json_agg(c)::text FROM customers c GROUP BY c.id
SELECT '{"a":{"b":1}}'::jsonb #- '{a,b}', int4range(1, 2) -|- int4range(2, 3)
SELECT x.a, x.b FROM orders o, jsonb_to_recordset(jsonb_build_array(jsonb_build_object('a', o.id))) AS x(a int, b numeric(5, 2))
SELECT c.id, c.name, c.phone, count(o.id) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.id ORDER BY c.region
SELECT orders.*, count(*) FROM orders GROUP BY 1
SELECT DISTINCT ON (status) status, id FROM orders ORDER BY status, amount DESC NULLS LAST, id
SELECT row_to_json(c)::text, to_jsonb(c.*) ->> 'name', name ~* '^a', name ILIKE ANY (ARRAY['a%']) FROM customers c
SELECT d::date, count(o.id) FROM generate_series(DATE '2025-02-10', DATE '2025-02-12', INTERVAL '1 day') d LEFT JOIN orders o ON o.placed = d::date GROUP BY d
SELECT generate_series, e.key FROM generate_series(1, 2), jsonb_each('{"a": 1}'::jsonb) e, customers WHERE '{"a":[1]}'::jsonb @> '{}'
SELECT date_trunc('month', placed), percentile_cont(0.5) WITHIN GROUP (ORDER BY amount::double precision) FROM orders GROUP BY date_trunc ORDER BY percentile_cont
SELECT E'a\'\\\n\u00e9', $t$ $$ ' $t$, 'a\', make_interval(days => id)::text, (placed::timestamp without time zone AT TIME ZONE 'UTC')::date, id AS end FROM orders
SELECT ARRAY(SELECT id FROM orders ORDER BY 1)::text, (ARRAY[1,2,3])[2:]::text, 2^3, CAST('1' AS character varying(3)), (1, 2) < (1, 3)
-- engines: DUCKDB
SELECT [x * id FOR x IN [1, 2, customer_id] IF x > 1]::text FROM orders
FROM orders SELECT status, sum(amount) AS s, s * 2 AS twice, GROUP BY ALL ORDER BY ALL
FROM customers
SELECT * EXCLUDE (region) REPLACE (upper(name) AS name) FROM customers
SELECT list_transform([id, 7 // 2], lambda x: x + customer_id)::text, {'a': id}.a, try_cast(note AS int), placed + INTERVAL 1 DAY FROM orders
SELECT s.p.a FROM (SELECT struct_pack(a := id) AS p FROM orders) s
SELECT c.id FROM customers c ANTI JOIN orders o ON o.customer_id = c.id AND o.status = 'open'
SELECT a.id, b.id AS nearest FROM orders a ASOF JOIN orders b ON a.id > b.id WHERE b.status = 'paid'
SELECT id, name FROM customers UNION ALL BY NAME SELECT status, id FROM orders
SELECT range, id, row_number() OVER (ORDER BY id, range) AS n FROM range(2), orders QUALIFY n < 3
-- engines: MARIADB
SELECT status, sum(amount) AS total, rank() OVER (ORDER BY total) AS r FROM orders GROUP BY status
SELECT amount AS a, (SELECT a + 1) AS b, CAST(status AS CHAR(2) CHARSET utf8mb4) AS c FROM orders
SELECT o.id, j.* FROM orders o, JSON_TABLE(json_array(json_object('a', o.id)), '$[*]' COLUMNS (n FOR ORDINALITY, a INT PATH '$.a' DEFAULT '0' ON EMPTY, NESTED PATH '$.b[*]' COLUMNS (b TEXT PATH '$'))) j
SELECT `name`, "it's", concat('a\\b', '\'', "\"") AS c, id DIV 2, id MOD 2, id <=> NULL, !id AS n, id--1 AS m FROM customers # a comment
SELECT group_concat(DISTINCT status ORDER BY status SEPARATOR '|'), count(*) AS rank FROM orders HAVING rank > 0 && 1 XOR 0
SELECT date_sub(placed, INTERVAL id + 1 DAY), timestampdiff(MONTH, placed, '2026-01-01'), CAST(amount AS SIGNED INTEGER), convert(status USING utf8mb4), convert(id, CHAR) FROM orders WHERE BINARY status REGEXP '^p' LIMIT 0, 50
SELECT status, sum(amount) 'total' FROM orders GROUP BY status WITH ROLLUP
SELECT c.region FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY region
SELECT (SELECT max(amount) FROM orders) + 1, left(name, 1), if(id > 1, 'a', 'b') FROM customers
-- engines: TRINO
SELECT json_value('{}', 'lax $.a' RETURNING integer DEFAULT id ON EMPTY NULL ON ERROR) AS v, json_query('{"a":1}', 'lax $.a' WITH ARRAY WRAPPER) AS q FROM orders
SELECT listagg(name, ',' ON OVERFLOW TRUNCATE '...' WITH COUNT) WITHIN GROUP (ORDER BY name) AS names FROM customers
SELECT reduce(transform(ARRAY[id, 1], x -> x + customer_id), 0, (s, x) -> s + x, s -> s) AS r, try_cast(note AS integer) AS n, date_add('day', 1, placed) AS d FROM orders
SELECT CAST(ROW(id, name) AS ROW(a integer, b varchar)).b AS b, cardinality(CAST(ARRAY[id] AS ARRAY(varchar))) AS c, CAST(map(ARRAY['k'], ARRAY[id]) AS MAP(varchar, double))['k'] AS m FROM customers
SELECT k, v FROM customers CROSS JOIN UNNEST(map(ARRAY[name], ARRAY[id])) AS t(k, v) ORDER BY v OFFSET 1 LIMIT 3
