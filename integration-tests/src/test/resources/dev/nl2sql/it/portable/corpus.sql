-- Portable queries over the tables in PortableSqlTest, with results worked out from their rows and
-- from docs/reference/portable-sql.md. "=>" gives the rows in order; "refused:" the engines with no translation.

-- Names
SELECT "order", "Unit Price", "城市" FROM "odd names" ORDER BY "order"
=> 1|2.5|北京; 2|4|上海
SELECT O.ID, Status AS "select", o.qty AS 数量 FROM ORDERS o WHERE "id" = 1
=> 1|paid|7
SELECT name AS "a""b", id AS "x`y" FROM customers AS "user" WHERE "user".id = 1 ORDER BY "a""b"
=> Ann|1
SELECT id AS month, qty AS year, status AS value, id AS key, qty AS rank FROM orders WHERE id < 3 ORDER BY year, month
=> 2|2|open|2|2; 1|7|paid|1|7
SELECT -id AS id FROM orders WHERE id < 3 ORDER BY id
=> -2; -1
SELECT * FROM (SELECT id, name FROM customers) AS c (a, b) WHERE a = 3
=> 3|Cy

-- Row limits
SELECT id FROM orders ORDER BY id DESC LIMIT 2
=> 6; 5
SELECT id FROM orders ORDER BY id LIMIT 2 OFFSET 3
=> 4; 5
SELECT id FROM orders ORDER BY id OFFSET 1 ROWS FETCH NEXT 2 ROWS ONLY
=> 2; 3
SELECT id FROM orders ORDER BY id OFFSET 4
=> 5; 6
SELECT id FROM orders ORDER BY id FETCH FIRST ROW ONLY
=> 1
SELECT id FROM orders LIMIT 0
=>
SELECT name FROM customers WHERE id IN (SELECT customer_id FROM orders ORDER BY amount DESC LIMIT 1)
=> Ann

-- NULL ordering
SELECT id FROM orders ORDER BY amount
=> 6; 2; 3; 5; 1; 4
SELECT id FROM orders ORDER BY amount DESC
=> 1; 5; 3; 2; 6; 4
SELECT id FROM orders ORDER BY status DESC NULLS FIRST, qty NULLS FIRST
=> 5; 4; 3; 1; 2; 6
SELECT status, MAX(qty) AS most FROM orders GROUP BY status ORDER BY most
=> open|3; paid|7; NULL|NULL
SELECT qty * 2 FROM orders WHERE id > 3 ORDER BY 1
=> -14; 6; NULL
SELECT DISTINCT UPPER(region) AS r FROM customers ORDER BY r
=> EAST; NORTH; WEST; NULL
SELECT c.id, o.id FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE c.id > 2 ORDER BY o.id, c.id
=> 4|4; 3|NULL; 5|NULL
SELECT id, RANK() OVER (ORDER BY qty), ROW_NUMBER() OVER (ORDER BY qty DESC NULLS FIRST) FROM orders WHERE id > 3 ORDER BY id
=> 4|1|3; 5|3|1; 6|2|2

-- Numbers
SELECT qty / 2, 1 / 3, 10 / qty, amount / 8, qty % 4, MOD(5, qty) FROM orders WHERE id IN (1, 3, 4) ORDER BY id
=> 3.5|0.333333|1.428571|12.5625|3|5; 0|0.333333|NULL|4.40625|0|NULL; -3.5|0.333333|-1.428571|NULL|-3|5
SELECT 12 / 4 / 2, 12 / (4 / 2), 2 * 3 / 4, 2 * (3 / 4), 8 / 2 * 4, 10 - (3 - 1), 2 - -1, -(-qty), 1 / 0, 10 - 3 + 1 FROM orders WHERE id = 1
=> 1.5|6|1.5|1.5|16|8|3|7|NULL|8
SELECT MOD(amount, 7), amount % 0.4, rate % 2 FROM orders WHERE id = 1
=> 2.5|0.1|0.5
SELECT ROUND(rate), ROUND(rate, 2), ROUND(amount, 1), ROUND(amount, -1), CEIL(rate), FLOOR(rate), ABS(rate), SIGN(rate) FROM orders WHERE id < 4 ORDER BY id
=> 3|2.5|100.5|100|3|2|2.5|1; -3|-2.5|20|20|-2|-3|2.5|-1; 0|0.13|35.3|40|1|0|0.125|1
SELECT POWER(2, 10), SQRT(16), LOG10(1000), LN(EXP(2)), GREATEST(qty, 5), LEAST(qty, 5, id) FROM orders WHERE id IN (1, 5) ORDER BY id
=> 1024|4|3|2|7|1; 1024|4|3|2|NULL|NULL
SELECT AVG(qty), AVG(amount), AVG(id), SUM(qty) / COUNT(*), ROUND(100.0 * COUNT(qty) / COUNT(*), 1), AVG(DISTINCT customer_id) FROM orders
=> 1|42|3.5|0.833333|83.3|2.333333
SELECT AVG(amount), SUM(amount) / SUM(qty), SUM(amount) / NULLIF(COUNT(*), 0) FROM orders WHERE id < 4
=> 51.916667|17.305556|51.916667
SELECT VAR_POP(id), VAR_SAMP(id), STDDEV(id), STDDEV_POP(id) FROM orders WHERE id < 4
=> 0.666667|1|1|0.816497
refused: SQLITE

-- Casts
SELECT CAST(rate AS INTEGER), CAST(amount AS BIGINT), CAST('42' AS INT) + 1, CAST(rate AS DECIMAL(10, 2)), CAST(qty AS DOUBLE PRECISION), CAST(qty AS VARCHAR), CAST('1.5' AS DOUBLE PRECISION) * 2 FROM orders WHERE id < 3 ORDER BY id
=> 3|101|43|2.5|7|7|3; -3|20|43|-2.5|2|2|3
SELECT CAST(placed AS VARCHAR), CAST(shipped AS VARCHAR), CAST(shipped AS DATE), CAST(shipped AS TIME), CAST(status AS VARCHAR(2)), CAST('2024-03-01' AS DATE), qty::text FROM orders WHERE id = 1
=> 2024-01-31|2024-02-01 10:30:45|2024-02-01|10:30:45|pa|2024-03-01|7
SELECT CAST(vip AS INTEGER), CAST(vip = TRUE AS VARCHAR), CAST(id - 1 AS BOOLEAN) FROM customers WHERE id < 4 ORDER BY id
=> 1|true|0; 0|false|1; NULL|NULL|1
SELECT CAST(NULL AS INTEGER), CAST(NULL AS DATE), CAST(NULL AS VARCHAR), CAST(NULL AS DECIMAL(10, 2)), CAST(NULL AS DOUBLE PRECISION)
=> NULL|NULL|NULL|NULL|NULL

-- Text
SELECT name || '/' || region, CONCAT(name, '/', region), 'n' || id, 'n' || (id + 1) FROM customers WHERE id IN (1, 3) ORDER BY id
=> Ann/east|Ann/east|n1|n2; NULL|Cy/|n3|n4
SELECT 'it''s', 'a\', 'b\n', '"q"', '--', '/* c */', '{0}', '$1', '?', CHAR_LENGTH('\\')
=> it's|a\|b\n|"q"|--|/* c */|{0}|$1|?|2
SELECT id FROM customers WHERE name IN ('O''Hara', 'a\b', '张三') ORDER BY id
=> 2; 4; 5
SELECT CHAR_LENGTH(name), LENGTH(name), SUBSTRING(name FROM 2 FOR 1), SUBSTR(name, 2), LEFT(name, 1), RIGHT(name, 1), RIGHT(name, 9), POSITION('n' IN name), REPLACE(name, 'n', 'x') FROM customers WHERE id IN (1, 5) ORDER BY id
=> 3|3|n|nn|A|n|Ann|2|Axx; 2|2|三|三|张|三|张三|0|张三
SELECT '[' || TRIM('  a ') || ']', TRIM(LEADING 'x' FROM 'xxax'), TRIM(TRAILING 'x' FROM 'xaxx'), TRIM(BOTH 'x' FROM 'xax'), '[' || LTRIM(' a ') || RTRIM(' b ') || ']', LPAD('7', 3, '0'), RPAD('ab', 4, '.'), LPAD('abcd', 2, '0'), LOWER('AB')
=> [a]|ax|xa|a|[a  b]|007|ab..|ab|ab
SELECT name LIKE 'A_n', name LIKE '%\%', name NOT LIKE '%''%', name ILIKE 'aN%', name LIKE name FROM customers WHERE id IN (1, 2, 4) ORDER BY id
=> 1|0|1|1|1; 0|0|0|0|1; 0|1|1|0|1
SELECT '5%' LIKE '5!%' ESCAPE '!', '50' LIKE '5!%' ESCAPE '!', 'a_' LIKE 'a\_' ESCAPE '\', 'ab' LIKE 'a\_' ESCAPE '\', 'a*[?' LIKE 'a*[?', 'abc' LIKE 'a*'
=> 1|0|1|0|1|0

-- Conditions
SELECT id, vip IS TRUE, vip IS NOT TRUE, vip IS FALSE, region IS DISTINCT FROM 'east', region IS NOT DISTINCT FROM NULL, NOT vip OR id = 1 FROM customers WHERE id < 4 ORDER BY id
=> 1|1|0|0|0|0|1; 2|0|1|1|1|0|1; 3|0|1|0|1|1|NULL
SELECT id FROM customers WHERE vip = TRUE AND (id = 1 OR id = 2) OR NOT (id <> 3) ORDER BY id
=> 1; 3
SELECT CASE status WHEN 'paid' THEN 1 ELSE 0 END, CASE WHEN qty BETWEEN 1 AND 2 THEN 'few' END, COALESCE(status, '?'), NULLIF(id, 2) FROM orders WHERE id IN (1, 2, 5) ORDER BY id
=> 1|NULL|paid|1; 0|few|open|NULL; 0|NULL|?|5
SELECT id FROM customers c WHERE NOT EXISTS (SELECT 1 FROM orders WHERE customer_id = c.id) ORDER BY id
=> 3; 5
SELECT id FROM orders WHERE qty >= ALL (SELECT qty FROM orders WHERE qty IS NOT NULL)
=> 1
refused: SQLITE

-- Dates
SELECT DATE_TRUNC('week', placed), DATE_TRUNC('month', placed), DATE_TRUNC('quarter', placed), DATE_TRUNC('year', placed), DATE_TRUNC('day', placed) FROM orders WHERE id BETWEEN 2 AND 5 ORDER BY id
=> 2024-02-26|2024-02-01|2024-01-01|2024-01-01|2024-02-29; 2024-12-30|2024-12-01|2024-10-01|2024-01-01|2024-12-30; 2024-12-30|2025-01-01|2025-01-01|2025-01-01|2025-01-05; NULL|NULL|NULL|NULL|NULL
SELECT DATE_TRUNC('day', shipped), DATE_TRUNC('week', shipped), DATE_TRUNC('month', shipped), DATE_TRUNC('hour', shipped), DATE_TRUNC('minute', shipped) FROM orders WHERE id = 3
=> 2024-12-31|2024-12-30|2024-12-01|2024-12-31 23:00:00|2024-12-31 23:59:00
SELECT placed + INTERVAL '1' MONTH, placed - INTERVAL '1' MONTH, placed + INTERVAL '1' YEAR, placed - INTERVAL '2' DAY, placed + INTERVAL '1 week', placed + INTERVAL '1' QUARTER, placed + 1, placed - qty FROM orders WHERE id IN (1, 2, 6) ORDER BY id
=> 2024-02-29|2023-12-31|2025-01-31|2024-01-29|2024-02-07|2024-04-30|2024-02-01|2024-01-24; 2024-03-29|2024-01-29|2025-02-28|2024-02-27|2024-03-07|2024-05-29|2024-03-01|2024-02-27; 2025-04-30|2025-02-28|2026-03-31|2025-03-29|2025-04-07|2025-06-30|2025-04-01|2025-03-28
SELECT shipped + INTERVAL '1' SECOND, shipped - INTERVAL '90' MINUTE, shipped + INTERVAL '2' MONTH, placed + INTERVAL '36' HOUR, shipped + INTERVAL '-1' DAY, placed + INTERVAL '400' DAY FROM orders WHERE id = 3
=> 2025-01-01 00:00:00|2024-12-31 22:29:59|2025-02-28 23:59:59|2024-12-31 12:00:00|2024-12-30 23:59:59|2026-02-03
SELECT CAST(shipped AS DATE) - placed, placed - DATE '2024-01-01', DATE '2024-03-31' - INTERVAL '1' MONTH, DATE_TRUNC('quarter', DATE '2024-05-31'), DATE_TRUNC('month', placed) + INTERVAL '1' MONTH - INTERVAL '1' DAY FROM orders WHERE id = 3
=> 1|364|2024-02-29|2024-04-01|2024-12-31
SELECT EXTRACT(YEAR FROM placed), EXTRACT(QUARTER FROM placed), EXTRACT(MONTH FROM placed), EXTRACT(WEEK FROM placed), EXTRACT(DAY FROM placed), EXTRACT(DOY FROM placed), EXTRACT(ISODOW FROM placed), EXTRACT(DOW FROM placed) FROM orders WHERE id IN (2, 3, 4) ORDER BY id
=> 2024|1|2|9|29|60|4|4; 2024|4|12|1|30|365|1|1; 2025|1|1|1|5|5|7|0
SELECT EXTRACT(HOUR FROM shipped), EXTRACT(MINUTE FROM shipped), EXTRACT(SECOND FROM shipped), YEAR(shipped), MONTH(shipped), EXTRACT(YEAR FROM DATE '2020-05-01') FROM orders WHERE id = 1
=> 10|30|45|2024|2|2020
SELECT shipped >= DATE '2025-01-05', shipped > DATE '2025-01-05', shipped = DATE '2025-01-05', shipped <= DATE '2024-12-31', shipped < TIMESTAMP '2024-12-31 23:59:59', shipped > placed, placed = '2024-12-30', placed BETWEEN DATE '2024-12-01' AND DATE '2024-12-30', placed IN (DATE '2025-01-05'), CAST(shipped AS DATE) = DATE '2024-12-31' FROM orders WHERE id IN (3, 4) ORDER BY id
=> 0|0|0|0|0|1|1|1|0|1; 1|0|1|0|0|0|0|0|1|0
SELECT COUNT(*) FROM orders WHERE placed < CURRENT_DATE - INTERVAL '1' DAY AND shipped < CURRENT_TIMESTAMP AND DATE_TRUNC('year', CURRENT_DATE) <= CURRENT_DATE
=> 4
SELECT id FROM orders WHERE placed = (SELECT MAX(placed) FROM orders) OR placed IN (SELECT MIN(placed) FROM orders) ORDER BY id
=> 1; 6
SELECT DATE_TRUNC('month', CAST(noted AS DATE)), noted + INTERVAL '1' DAY FROM "odd names" WHERE noted >= DATE '2024-06-01'
=> 2024-06-01|2024-06-16 00:00:00

-- Grouping
SELECT DATE_TRUNC('year', placed) AS y, SUM(amount) AS total, COUNT(*) FROM orders GROUP BY 1 ORDER BY y
=> 2024-01-01|155.75|3; 2025-01-01|10|2; NULL|44.25|1
SELECT DATE_TRUNC('quarter', shipped) AS q, COUNT(*) AS n FROM orders GROUP BY q HAVING n > 1 OR q < DATE '2024-02-01' ORDER BY n DESC
=> 2025-01-01|2; 2024-01-01|1
SELECT EXTRACT(YEAR FROM placed) + 1, COUNT(*) FROM orders GROUP BY EXTRACT(YEAR FROM placed) ORDER BY EXTRACT(YEAR FROM placed) DESC
=> 2026|2; 2025|3; NULL|1
SELECT UPPER(status) AS status, SUM(amount) AS amount FROM orders GROUP BY status HAVING amount > 25 AND status = 'open' AND MAX(amount) < 25
=> OPEN|30
SELECT CASE WHEN qty > 2 THEN 'big' ELSE 'small' END AS size, COUNT(*) FROM orders GROUP BY size ORDER BY size
=> big|2; small|4
SELECT COUNT(*) FILTER (WHERE status = 'paid'), SUM(amount) FILTER (WHERE status = 'open'), COUNT(DISTINCT customer_id) FILTER (WHERE qty > 0), AVG(qty) FILTER (WHERE qty > 2), MAX(placed) FILTER (WHERE id > 9), SUM(qty > 0) FROM orders
=> 3|30|2|5|NULL|3
SELECT BOOL_AND(vip), BOOL_OR(vip), STRING_AGG(region, ',' ORDER BY id DESC) FROM customers
=> 0|1|north,east,west,east
SELECT status, COUNT(*) FROM orders WHERE status IS NOT NULL GROUP BY ROLLUP (status) ORDER BY status
=> open|2; paid|3; NULL|5
refused: SQLITE H2 MARIADB

-- Windows
SELECT id, SUM(qty) OVER (ORDER BY id), AVG(qty) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW), LAG(qty) OVER w, LEAD(qty, 2) OVER w, FIRST_VALUE(id) OVER (PARTITION BY status ORDER BY qty), NTILE(2) OVER w FROM orders WHERE id < 5 WINDOW w AS (ORDER BY id) ORDER BY id
=> 1|7|7|NULL|0|4|1; 2|9|4.5|7|-7|2|1; 3|9|1|2|NULL|4|2; 4|2|-3.5|0|NULL|4|2
SELECT status, SUM(amount) / SUM(SUM(amount)) OVER () AS share, RANK() OVER (ORDER BY SUM(amount) DESC) AS place FROM orders GROUP BY status ORDER BY share DESC
=> paid|0.646429|1; NULL|0.210714|2; open|0.142857|3
SELECT DATE_TRUNC('year', placed) AS y, SUM(amount) - LAG(SUM(amount)) OVER (ORDER BY DATE_TRUNC('year', placed)) FROM orders WHERE placed IS NOT NULL GROUP BY 1 ORDER BY 1
=> 2024-01-01|NULL; 2025-01-01|-145.75
SELECT id, COUNT(*) FILTER (WHERE status = 'paid') OVER (ORDER BY id) FROM orders WHERE id < 4 ORDER BY id
=> 1|1; 2|1; 3|2

-- Joins, WITH and set operations
WITH yearly AS (SELECT DATE_TRUNC('year', placed) AS year_start, SUM(amount) AS revenue FROM orders WHERE placed IS NOT NULL GROUP BY 1)
SELECT year_start, revenue / LAG(revenue) OVER (ORDER BY year_start) - 1 AS growth FROM yearly ORDER BY year_start
=> 2024-01-01|NULL; 2025-01-01|-0.935795
SELECT k.status, a.n, b.total FROM (SELECT status FROM orders UNION SELECT 'void') k
LEFT JOIN (SELECT status, COUNT(*) AS n FROM orders GROUP BY status) a ON k.status IS NOT DISTINCT FROM a.status
LEFT JOIN (SELECT status, SUM(amount) AS total FROM orders GROUP BY status) b ON k.status = b.status OR (k.status IS NULL AND b.status IS NULL)
ORDER BY k.status
=> open|2|30; paid|3|135.75; void|NULL|NULL; NULL|1|44.25
WITH a AS (SELECT DATE_TRUNC('year', placed) AS y, COUNT(*) AS n FROM orders GROUP BY 1), b AS (SELECT DATE_TRUNC('year', shipped) AS y, COUNT(*) AS n FROM orders GROUP BY 1)
SELECT a.y, a.n, b.n FROM a JOIN b ON a.y IS NOT DISTINCT FROM b.y ORDER BY 1
=> 2024-01-01|3|2; 2025-01-01|2|3; NULL|1|1
SELECT y, SUM(n) AS n, MAX(total) AS total FROM (SELECT DATE_TRUNC('year', placed) AS y, COUNT(*) AS n, NULL AS total FROM orders GROUP BY 1
UNION ALL SELECT DATE_TRUNC('year', shipped), NULL, SUM(amount) FROM orders GROUP BY 1) u GROUP BY y ORDER BY total / 2 DESC
=> 2024-01-01|3|135.75; 2025-01-01|2|54.25; NULL|1|20
WITH orders AS (SELECT id FROM orders WHERE id < 3) SELECT COUNT(*) FROM orders
=> 2
SELECT (WITH few AS (SELECT id FROM orders WHERE id < 3) SELECT COUNT(*) FROM few), n FROM (WITH one AS (SELECT 1 AS n) SELECT n FROM one) d
=> 2|1
WITH RECURSIVE days (d) AS (SELECT DATE '2024-02-28' UNION ALL SELECT d + INTERVAL '1' DAY FROM days WHERE d < DATE '2024-03-01') SELECT d FROM days ORDER BY d
=> 2024-02-28; 2024-02-29; 2024-03-01
SELECT id, name, qty FROM customers JOIN orders USING (id) WHERE id = 2
=> 2|O'Hara|2
SELECT c.id, o.id FROM orders o RIGHT JOIN customers c ON o.customer_id = c.id WHERE c.id IN (3, 4) ORDER BY 1
=> 3|NULL; 4|4
SELECT COUNT(*) FROM customers c FULL JOIN orders o ON o.customer_id = c.id
=> 8
refused: H2 MARIADB
SELECT id FROM customers WHERE id = 5 UNION SELECT id FROM customers INTERSECT SELECT customer_id FROM orders WHERE id < 3 ORDER BY id
=> 1; 5
(SELECT qty FROM orders ORDER BY qty LIMIT 1) UNION ALL (SELECT qty FROM orders ORDER BY qty DESC NULLS FIRST LIMIT 2) ORDER BY qty
=> -7; 7; NULL
SELECT id FROM customers EXCEPT SELECT customer_id FROM orders ORDER BY 1 DESC LIMIT 1
=> 5
SELECT n, word FROM (VALUES (1, 'one'), (2, 'three')) AS v (n, word) ORDER BY n DESC
=> 2|three; 1|one

-- Where engines part ways
SELECT region || '!' AS label, COUNT(*) FROM customers GROUP BY region || '!' HAVING COUNT(*) < 2 ORDER BY label DESC
=> west!|1; north!|1; NULL|1
SELECT qty / 2 AS half, 'x' AS tag, COUNT(*) FROM orders WHERE id IN (1, 5) GROUP BY 1, 2 ORDER BY half DESC
=> 3.5|x|1; NULL|x|1
SELECT DISTINCT DATE_TRUNC('year', placed) FROM orders ORDER BY 1 DESC
=> 2025-01-01; 2024-01-01; NULL
SELECT DISTINCT o.status AS state FROM orders o ORDER BY o.status DESC
=> paid; open; NULL
SELECT SUM(amount) AS amount, DATE_TRUNC('year', placed) AS placed FROM orders GROUP BY DATE_TRUNC('year', placed) ORDER BY placed DESC, amount
=> 10|2025-01-01; 155.75|2024-01-01; 44.25|NULL
SELECT customer_id, (SELECT MAX(name) FROM customers c WHERE c.id = o.customer_id) AS name FROM orders o WHERE id > 4 ORDER BY name, id
=> 2|O'Hara; NULL|NULL
SELECT COALESCE(shipped, placed) > DATE '2024-02-28', COALESCE(placed, DATE '2000-01-01'), GREATEST(placed, DATE '2024-06-01'), CASE WHEN id = 2 THEN placed ELSE '2020-02-02' END FROM orders WHERE id IN (2, 5) ORDER BY id
=> 1|2024-02-29|2024-06-01|2024-02-29; 1|2000-01-01|NULL|2020-02-02
SELECT MAX(placed) - MIN(placed), MAX(placed) + INTERVAL '1' MONTH, DATE_TRUNC('month', MIN(shipped)), AVG(CAST(shipped AS DATE) - placed) FROM orders
=> 425|2025-04-30|2024-02-01|0.75
SELECT EXTRACT(WEEK FROM DATE '2021-01-03'), EXTRACT(WEEK FROM DATE '2020-12-31'), EXTRACT(YEAR FROM placed) / 10, 12 / EXTRACT(QUARTER FROM placed), 10 - EXTRACT(ISODOW FROM placed), EXTRACT(YEAR FROM placed) || '-Q' || EXTRACT(QUARTER FROM placed), 100 - (placed - DATE '2024-12-01') FROM orders WHERE id = 3
=> 53|53|202.4|3|9|2024-Q4|71
SELECT ROUND(qty / 2), ROUND(5 / 2), ROUND(1 / 8, 2), CAST(7 / 2 AS INTEGER), FLOOR(-7 / 2), ROUND(AVG(amount), 2), ROUND(SUM(rate), 2), CAST(SUM(qty) AS DOUBLE PRECISION) / 4, 3000000000 * qty FROM orders WHERE id = 1 GROUP BY qty
=> 4|3|0.13|4|-4|100.5|2.5|1.75|21000000000
SELECT id FROM orders WHERE (customer_id, status) IN (SELECT id, 'paid' FROM customers WHERE vip) AND qty NOT IN (1, 2) AND id NOT BETWEEN 3 AND 4
=> 1
WITH RECURSIVE n AS (SELECT 9 AS i UNION ALL SELECT i + 1 FROM n WHERE i < 11) SELECT i, i / 2 FROM n ORDER BY i
=> 9|4.5; 10|5; 11|5.5
SELECT status, SUM(SUM(qty)) OVER (ORDER BY status DESC), DENSE_RANK() OVER (PARTITION BY COUNT(*) > 1 ORDER BY MAX(placed)), PERCENT_RANK() OVER (ORDER BY status) FROM orders GROUP BY status ORDER BY 1
=> open|5|2|0; paid|0|1|0.5; NULL|5|1|1
SELECT id, LAG(qty, 1, 0) OVER (ORDER BY id) FROM orders WHERE id < 3 ORDER BY id
=> 1|0; 2|7
refused: MARIADB
SELECT c.id, latest.id FROM customers c CROSS JOIN LATERAL (SELECT MAX(o.id) AS id FROM orders o WHERE o.customer_id = c.id) latest WHERE c.id < 3 ORDER BY 1
=> 1|2; 2|6
refused: SQLITE H2 MARIADB
SELECT status FROM orders WHERE id < 5 EXCEPT ALL SELECT 'paid' ORDER BY status
=> open; paid; paid
refused: SQLITE H2
