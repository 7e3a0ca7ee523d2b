-- Each case is a title, semantic SQL, and after "-- =" a reference query that DuckDB runs as it stands.
-- The references avoid the compiler's methods: they use correlated subqueries and EXISTS.
-- They may read these views, in which each row comes once, with its parents' columns:
--   o: orders    l: order lines    r: refunds    and lo, ll, lr: the same without cancelled orders
-- "(from X)" in a title names the one summary table that must be read. Today is 2025-06-15.

-- a total (from region_sales)
SELECT revenue FROM sales
-- =
SELECT SUM(quantity * unit_price) FROM order_lines WHERE order_id IN (SELECT id FROM orders WHERE status <> 'cancelled')

-- a NULL group (from region_sales)
SELECT region, revenue FROM sales GROUP BY region ORDER BY region
-- =
SELECT region, SUM(amount) FROM ll GROUP BY 1 ORDER BY 1 NULLS LAST

-- two dimensions (from monthly_sales)
SELECT region, category, revenue, top_price FROM sales GROUP BY 1, 2
-- =
SELECT region, category, SUM(amount), MAX(unit_price) FROM ll GROUP BY 1, 2

-- whole months (from monthly_sales)
SELECT DATE_TRUNC('quarter', order_date) AS q, revenue FROM sales WHERE order_date BETWEEN DATE '2024-10-01' AND DATE '2025-03-31' GROUP BY q ORDER BY q
-- =
SELECT date_trunc('quarter', day), SUM(amount) FROM ll WHERE day BETWEEN '2024-10-01' AND '2025-03-31' GROUP BY 1 ORDER BY 1

-- a year by its number (from monthly_sales)
SELECT EXTRACT(MONTH FROM order_date) AS m, revenue FROM sales WHERE EXTRACT(YEAR FROM order_date) = 2024 GROUP BY m
-- =
SELECT month(day), SUM(amount) FROM ll WHERE year(day) = 2024 GROUP BY 1

-- last month, relative to the question (from monthly_orders)
SELECT order_count FROM sales WHERE order_date >= DATE_TRUNC('month', CURRENT_DATE) - INTERVAL '1' MONTH AND order_date < DATE_TRUNC('month', CURRENT_DATE)
-- =
SELECT COUNT(*) FROM lo WHERE year(day) = 2025 AND month(day) = 5

-- a count of nothing is zero (from monthly_orders)
SELECT order_count FROM sales WHERE order_date >= DATE '2030-01-01'
-- =
SELECT 0

-- two periods side by side (from monthly_sales)
SELECT category, MEASURE(revenue) FILTER (WHERE order_date >= DATE '2025-01-01') AS recent, MEASURE(revenue) FILTER (WHERE order_date < DATE '2025-01-01') AS earlier FROM sales GROUP BY category
-- =
SELECT category, SUM(CASE WHEN year(day) >= 2025 THEN amount END), SUM(CASE WHEN year(day) < 2025 THEN amount END) FROM ll GROUP BY 1

-- further back than a summary reaches
SELECT order_count FROM sales WHERE order_date >= DATE '2024-09-01'
-- =
SELECT COUNT(*) FROM lo WHERE day >= '2024-09-01'

-- part of a month
SELECT revenue FROM sales WHERE order_date >= DATE '2025-01-15'
-- =
SELECT SUM(amount) FROM ll WHERE day >= '2025-01-15'

-- naming a dimension lifts its default
SELECT status, revenue FROM sales GROUP BY status
-- =
SELECT status, SUM(amount) FROM l GROUP BY 1

-- filtering by it does too
SELECT order_count FROM sales WHERE status = 'cancelled'
-- =
SELECT COUNT(*) FROM orders WHERE status = 'cancelled'

-- a default does not lose to OR
SELECT units FROM sales WHERE region = 'east' OR category = 'tea'
-- =
SELECT SUM(quantity) FROM ll WHERE region = 'east' OR category = 'tea'

-- a metric about what the default leaves out
SELECT cancelled_orders, order_count FROM sales
-- =
SELECT (SELECT COUNT(*) FROM o WHERE status = 'cancelled'), (SELECT COUNT(*) FROM lo)

-- a metric over two tables' columns
SELECT tier, list_value FROM sales GROUP BY tier
-- =
SELECT tier, SUM(quantity * (SELECT price FROM products p WHERE p.id = product_id)) FROM ll GROUP BY 1

-- a computed dimension
SELECT price_band, units FROM sales GROUP BY price_band
-- =
SELECT IF(product_id IN (SELECT id FROM products WHERE price >= 20), 'high', 'low'), SUM(quantity) FROM ll GROUP BY 1

-- an expression as a key, used again
SELECT UPPER(COALESCE(region, 'none')) || '!' AS place, units FROM sales GROUP BY UPPER(COALESCE(region, 'none'))
-- =
SELECT upper(coalesce(region, 'none')) || '!', SUM(quantity) FROM ll GROUP BY region

-- namesakes stay apart by their entity
SELECT customer_name, units FROM sales GROUP BY customer, customer_name
-- =
SELECT any_value(customer_name), SUM(quantity) FROM ll GROUP BY customer_id

-- top three
SELECT product_name, revenue FROM sales GROUP BY product_name ORDER BY revenue DESC, product_name LIMIT 3
-- =
SELECT product_name, SUM(amount) FROM ll GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 3

-- sorted by a metric that is not selected, with an offset
SELECT product_name FROM sales GROUP BY product_name ORDER BY units, product_name LIMIT 3 OFFSET 1
-- =
SELECT product_name FROM ll GROUP BY 1 ORDER BY SUM(quantity), 1 LIMIT 3 OFFSET 1

-- HAVING
SELECT customer, order_count FROM sales GROUP BY customer HAVING order_count > 6
-- =
SELECT customer_id, COUNT(*) FROM lo GROUP BY 1 HAVING COUNT(*) > 6

-- a ratio of whole numbers
SELECT region, paid_rate FROM sales GROUP BY region
-- =
SELECT region, (SELECT COUNT(*) FROM o WHERE status = 'paid' AND o.region IS NOT DISTINCT FROM x.region) / COUNT(*) FROM lo x GROUP BY region

-- a zero divisor
SELECT order_count / (units - units) AS nothing FROM sales
-- =
SELECT NULL

-- BETWEEN takes in the whole last day
SELECT order_count, shipping FROM sales WHERE order_date BETWEEN '2025-01-02' AND '2025-01-31'
-- =
SELECT COUNT(*), SUM(shipping) FROM lo WHERE day > '2025-01-01' AND day < '2025-02-01'

-- one day
SELECT order_id FROM sales WHERE order_date = DATE '2025-01-31'
-- =
SELECT id FROM lo WHERE day = '2025-01-31'

-- days
SELECT order_date, order_count FROM sales WHERE order_date > CURRENT_DATE - 45 GROUP BY order_date ORDER BY order_date
-- =
SELECT day, COUNT(*) FROM lo WHERE day >= '2025-05-02' GROUP BY 1 ORDER BY 1

-- weeks start on Monday
SELECT DATE_TRUNC('week', order_date) AS monday, units FROM sales GROUP BY 1 ORDER BY order_date DESC
-- =
SELECT day - CAST(isodow(day) - 1 AS INTEGER), SUM(quantity) FROM ll GROUP BY 1 ORDER BY 1 DESC

-- a label with the date's own name
SELECT DATE_TRUNC('year', order_date) AS order_date, shipping FROM sales GROUP BY order_date
-- =
SELECT make_date(year(day), 1, 1), SUM(shipping) FROM lo GROUP BY 1

-- a truncated date in a condition
SELECT shipping FROM sales WHERE DATE_TRUNC('month', order_date) > DATE '2025-02-10' OR DATE '2024-09-01' = DATE_TRUNC('month', order_date)
-- =
SELECT SUM(shipping) FROM lo WHERE day >= '2025-03-01' OR (year(day) = 2024 AND month(day) = 9)

-- NOT of a range
SELECT order_count FROM sales WHERE NOT order_date BETWEEN DATE '2024-11-01' AND DATE '2025-01-31'
-- =
SELECT COUNT(*) FROM lo WHERE day < '2024-11-01' OR day > '2025-01-31'

-- two dates
SELECT DATE_TRUNC('year', signup_date) AS cohort, order_count FROM sales WHERE order_date > signup_date + INTERVAL '1' YEAR GROUP BY 1
-- =
SELECT date_trunc('year', joined_on), COUNT(*) FROM lo WHERE day > joined_on + INTERVAL 1 YEAR GROUP BY 1

-- fan-out: a parent's sum beside a child's
SELECT shipping, units FROM sales
-- =
SELECT (SELECT SUM(shipping) FROM lo), (SELECT SUM(quantity) FROM ll)

-- fan-out: the same by region
SELECT region, shipping, units FROM sales GROUP BY region
-- =
SELECT region, SUM(shipping), SUM((SELECT SUM(quantity) FROM order_lines WHERE order_id = lo.id)) FROM lo GROUP BY 1

-- fan-out: an average is not weighted by lines
SELECT tier, average_shipping, units FROM sales GROUP BY tier
-- =
SELECT tier, AVG(shipping), SUM((SELECT SUM(quantity) FROM order_lines WHERE order_id = lo.id)) FROM lo GROUP BY 1

-- fan-out: a ratio across tables
SELECT DATE_TRUNC('month', order_date) AS m, average_order_value FROM sales WHERE tier = 'gold' GROUP BY 1 ORDER BY 1
-- =
SELECT date_trunc('month', day), SUM((SELECT SUM(amount) FROM l WHERE order_id = lo.id)) / COUNT(*) FROM lo WHERE tier = 'gold' GROUP BY 1 ORDER BY 1

-- fan-out: a summary for one metric, details for the other (from region_sales)
SELECT region, average_order_value FROM sales GROUP BY region
-- =
SELECT region, SUM((SELECT SUM(amount) FROM l WHERE order_id = lo.id)) / COUNT(*) FROM lo GROUP BY 1

-- fan-out: orders count once in each category
SELECT category, order_count FROM sales GROUP BY category
-- =
SELECT category, (SELECT COUNT(*) FROM lo WHERE EXISTS (SELECT 1 FROM l WHERE order_id = lo.id AND l.category IS NOT DISTINCT FROM c.category)) FROM (SELECT DISTINCT category FROM ll) c

-- fan-out: equal fees are all added, each once
SELECT shipping, average_shipping FROM sales WHERE category = 'tea'
-- =
SELECT SUM(shipping), AVG(shipping) FROM lo WHERE id IN (SELECT order_id FROM l WHERE category = 'tea')

-- fan-out: two conditions on the same line
SELECT shipping FROM sales WHERE category = 'tea' AND quantity > 2
-- =
SELECT SUM(shipping) FROM lo WHERE id IN (SELECT order_id FROM l WHERE category = 'tea' AND quantity > 2)

-- fan-out: OR keeps orders without lines
SELECT order_count FROM sales WHERE category = 'tea' OR region = 'east'
-- =
SELECT COUNT(*) FROM lo WHERE region = 'east' OR id IN (SELECT order_id FROM l WHERE category = 'tea')

-- fan-out: a sum that is declared to make sense by it
SELECT category, shipping_involved FROM sales GROUP BY category
-- =
SELECT category, (SELECT SUM(shipping) FROM lo WHERE EXISTS (SELECT 1 FROM l WHERE order_id = lo.id AND l.category IS NOT DISTINCT FROM c.category)) FROM (SELECT DISTINCT category FROM ll) c

-- fan-out: a metric's own filter
SELECT region, tea_orders, order_count FROM sales GROUP BY region
-- =
SELECT region, count_if(id IN (SELECT order_id FROM l WHERE category = 'tea')), COUNT(*) FROM lo GROUP BY 1

-- fan-out: two narrowed sums
SELECT MEASURE(shipping) FILTER (WHERE category = 'tea') AS tea, MEASURE(shipping) FILTER (WHERE category = 'cups') AS cups, shipping FROM sales
-- =
SELECT SUM(IF(id IN (SELECT order_id FROM l WHERE category = 'tea'), shipping, 0)), SUM(IF(id IN (SELECT order_id FROM l WHERE category = 'cups'), shipping, 0)), SUM(shipping) FROM lo

-- fan-out: a narrowed ratio
SELECT MEASURE(average_order_value) FILTER (WHERE category = 'tea' AND tier = 'gold') FROM sales
-- =
SELECT SUM(amount) / COUNT(DISTINCT order_id) FROM ll WHERE category = 'tea' AND tier = 'gold'

-- fan-out: a distinct count
SELECT category, buyers FROM sales GROUP BY category
-- =
SELECT category, COUNT(DISTINCT customer_id) FROM ll GROUP BY 1

-- fan-out: three levels
SELECT tier, credit, shipping, units FROM sales WHERE tier IS NOT NULL GROUP BY tier
-- =
SELECT tier, SUM(credit), (SELECT SUM(shipping) FROM lo WHERE lo.tier = c.tier), (SELECT SUM(quantity) FROM ll WHERE ll.tier = c.tier) FROM customers c WHERE tier IS NOT NULL GROUP BY tier

-- fan-out: a grandparent's sum
SELECT credit, customer_count FROM sales WHERE product_name = 'assam' AND quantity > 2
-- =
SELECT SUM(credit), COUNT(*) FROM customers WHERE id IN (SELECT customer_id FROM ll WHERE product_name = 'assam' AND quantity > 2)

-- fan-out: customers without orders are counted
SELECT region, customer_count, order_count FROM sales WHERE region IS NOT NULL GROUP BY region
-- =
SELECT region, COUNT(*), (SELECT COUNT(*) FROM lo WHERE lo.region = c.region) FROM customers c WHERE region IS NOT NULL GROUP BY region

-- fan-out: customers by month, without cancelled orders
SELECT DATE_TRUNC('month', order_date) AS m, customer_count FROM sales GROUP BY 1
-- =
SELECT date_trunc('month', day), COUNT(DISTINCT customer_id) FROM lo GROUP BY 1

-- fan-out: a default two tables away
SELECT region, COUNT(DISTINCT product) AS n FROM sales WHERE quantity > 3 GROUP BY region
-- =
SELECT region, COUNT(DISTINCT product_id) FROM ll WHERE quantity > 3 GROUP BY 1

-- chasm: lines and refunds
SELECT units, refunded FROM sales
-- =
SELECT (SELECT SUM(quantity) FROM ll), (SELECT SUM(amount) FROM lr)

-- chasm: by a shared dimension
SELECT customer, units, refunded FROM sales GROUP BY customer
-- =
SELECT customer_id, SUM((SELECT SUM(quantity) FROM l WHERE order_id = lo.id)) u, SUM((SELECT SUM(amount) FROM r WHERE order_id = lo.id)) f FROM lo GROUP BY 1 HAVING u IS NOT NULL OR f IS NOT NULL

-- chasm: a difference
SELECT tier, net_revenue FROM sales GROUP BY tier
-- =
SELECT tier, SUM(amount) - coalesce((SELECT SUM(amount) FROM lr WHERE lr.tier IS NOT DISTINCT FROM ll.tier), 0) FROM ll GROUP BY tier

-- chasm: derived from derived, over three tables
SELECT net_per_customer FROM sales WHERE tier = 'gold'
-- =
SELECT ((SELECT SUM(amount) FROM ll WHERE tier = 'gold') - (SELECT SUM(amount) FROM lr WHERE tier = 'gold')) / (SELECT COUNT(*) FROM customers WHERE tier = 'gold')

-- chasm: four tables and a date
SELECT tier, units, refunded, order_count, customer_count, MAX(order_date) AS latest FROM sales WHERE tier IN ('gold', 'basic') GROUP BY tier ORDER BY tier
-- =
SELECT tier, (SELECT SUM(quantity) FROM ll WHERE ll.tier = c.tier), (SELECT SUM(amount) FROM lr WHERE lr.tier = c.tier), (SELECT COUNT(*) FROM lo WHERE lo.tier = c.tier), COUNT(*), (SELECT MAX(day) FROM lo WHERE lo.tier = c.tier) FROM customers c WHERE tier IS NOT NULL GROUP BY tier ORDER BY tier

-- chasm: HAVING and order across both
SELECT order_id, refunded / revenue AS lost FROM sales GROUP BY order_id HAVING refunded > 5 AND revenue > 0 ORDER BY lost DESC, order_id LIMIT 5
-- =
SELECT id, f / v FROM (SELECT id, (SELECT SUM(amount) FROM r WHERE order_id = lo.id) f, (SELECT SUM(amount) FROM l WHERE order_id = lo.id) v FROM lo) WHERE f > 5 AND v > 0 ORDER BY 2 DESC, 1 LIMIT 5

-- chasm: a group that only one side has
SELECT DATE_TRUNC('week', order_date) AS w, units, refunded FROM sales GROUP BY 1
-- =
SELECT date_trunc('week', day), SUM((SELECT SUM(quantity) FROM l WHERE order_id = lo.id)) u, SUM((SELECT SUM(amount) FROM r WHERE order_id = lo.id)) f FROM lo GROUP BY 1 HAVING u IS NOT NULL OR f IS NOT NULL

-- chasm: grouped across it, as declared
SELECT category, refund_count FROM sales GROUP BY category
-- =
SELECT category, COUNT(DISTINCT lr.id) FROM lr JOIN l USING (order_id) GROUP BY 1

-- chasm: the parent, filtered by both children
SELECT order_count, shipping FROM sales WHERE category = 'tea' AND reason = 'late'
-- =
SELECT COUNT(*), SUM(shipping) FROM lo WHERE id IN (SELECT order_id FROM l WHERE category = 'tea') AND id IN (SELECT order_id FROM r WHERE reason = 'late')

-- chasm: the parent, grouped by both children
SELECT category, reason, order_count FROM sales GROUP BY 1, 2
-- =
SELECT category, reason, COUNT(DISTINCT order_id) FROM ll JOIN refunds USING (order_id) GROUP BY 1, 2

-- chasm: each side by its own date
SELECT DATE_TRUNC('month', booked) AS m, taken, returned FROM cash WHERE booked >= DATE '2025-01-01' GROUP BY 1
-- =
SELECT m, (SELECT SUM(shipping) FROM o WHERE date_trunc('month', day) = m), (SELECT SUM(amount) FROM refunds WHERE date_trunc('month', refunded_on) = m) FROM (SELECT date_trunc('month', day) m FROM o UNION SELECT date_trunc('month', refunded_on) FROM refunds) WHERE year(m) >= 2025

-- chasm: the default range on each side
SELECT taken, returned FROM cash
-- =
SELECT (SELECT SUM(shipping) FROM o WHERE day > '2025-03-15'), (SELECT SUM(amount) FROM refunds WHERE refunded_on > '2025-03-15')

-- one table in two roles
SELECT referrer_region, people FROM referrals GROUP BY 1
-- =
SELECT (SELECT region FROM customers p WHERE p.id = c.referrer_id) x, COUNT(*) FROM customers c GROUP BY x

-- fan-out: the other role
SELECT referrer_count FROM referrals WHERE region = 'east'
-- =
SELECT COUNT(DISTINCT referrer_id) FROM customers WHERE region = 'east'

-- a share of the total
SELECT category, units / SUM(units) OVER () AS share FROM sales GROUP BY category
-- =
SELECT category, SUM(quantity) / (SELECT SUM(quantity) FROM ll) FROM ll GROUP BY 1

-- fan-out: a rank over metrics of two tables
SELECT tier, RANK() OVER (ORDER BY units / order_count DESC) AS place FROM sales GROUP BY tier
-- =
SELECT tier, rank() OVER (ORDER BY x DESC) FROM (SELECT tier, SUM((SELECT SUM(quantity) FROM l WHERE order_id = lo.id)) / COUNT(*) x FROM lo GROUP BY 1)

-- a running total in a named window
SELECT DATE_TRUNC('month', order_date) AS m, SUM(units) OVER w AS so_far FROM sales GROUP BY 1 WINDOW w AS (ORDER BY DATE_TRUNC('month', order_date) ROWS UNBOUNDED PRECEDING)
-- =
SELECT m, (SELECT SUM(quantity) FROM ll WHERE date_trunc('month', day) <= m) FROM (SELECT DISTINCT date_trunc('month', day) m FROM ll)

-- growth in a CTE (from monthly_sales)
WITH monthly AS (SELECT DATE_TRUNC('month', order_date) AS month_start, revenue FROM sales GROUP BY 1) SELECT month_start, revenue / LAG(revenue) OVER (ORDER BY month_start) - 1 AS growth FROM monthly
-- =
SELECT m, v / (SELECT SUM(amount) FROM ll WHERE date_trunc('month', day) = m - INTERVAL 1 MONTH) - 1 FROM (SELECT date_trunc('month', day) m, SUM(amount) v FROM ll GROUP BY 1)

-- a metric aggregated again
SELECT AVG(units) AS mean FROM (SELECT order_id, units FROM sales GROUP BY order_id) per_order
-- =
SELECT SUM(quantity) / COUNT(DISTINCT order_id) FROM ll

-- a subquery in WHERE
SELECT shipping FROM sales WHERE customer IN (SELECT customer FROM sales GROUP BY customer HAVING refunded > 20)
-- =
SELECT SUM(shipping) FROM lo WHERE customer_id IN (SELECT customer_id FROM lr GROUP BY 1 HAVING SUM(amount) > 20)

-- a subquery in HAVING
SELECT s.tier, s.units FROM sales s GROUP BY s.tier HAVING s.units > (SELECT units / 4 FROM sales)
-- =
SELECT tier, SUM(quantity) FROM ll GROUP BY 1 HAVING SUM(quantity) * 4 > (SELECT SUM(quantity) FROM ll)

-- a total row by UNION
SELECT category, units FROM sales GROUP BY category UNION ALL SELECT 'all', units FROM sales
-- =
SELECT IF(grouping(category) = 1, 'all', category), SUM(quantity) FROM ll GROUP BY ROLLUP (category)

-- a CTE joined to a table
WITH sold AS (SELECT product, units FROM sales GROUP BY product) SELECT p.name, COALESCE(sold.units, 0) AS units FROM products p LEFT JOIN sold ON sold.product = p.id
-- =
SELECT name, coalesce((SELECT SUM(quantity) FROM ll WHERE product_id = p.id), 0) FROM products p

-- aggregates of attributes
SELECT region, MIN(order_date) AS earliest, AVG(quantity) AS mean, SUM(postage) FILTER (WHERE tier = 'gold') AS gold FROM sales WHERE region IS NOT NULL GROUP BY region
-- =
SELECT region, MIN(day), (SELECT AVG(quantity) FROM ll WHERE ll.region = lo.region), SUM(IF(tier = 'gold', shipping, NULL)) FROM lo WHERE region IS NOT NULL GROUP BY region

-- a listing gives each customer once
SELECT customer_name FROM sales WHERE tier = 'gold'
-- =
SELECT name FROM customers WHERE tier = 'gold'

-- fan-out: a listing keeps namesakes
SELECT customer_name FROM sales WHERE category = 'tea' ORDER BY customer_name
-- =
SELECT name FROM customers WHERE id IN (SELECT customer_id FROM ll WHERE category = 'tea') ORDER BY 1

-- fan-out: a listing of pairs
SELECT customer_name, product_name FROM sales WHERE region = 'east'
-- =
SELECT any_value(customer_name), any_value(product_name) FROM ll WHERE region = 'east' GROUP BY customer_id, product_id

-- fan-out: customers with no order that counts
SELECT customer FROM sales WHERE order_id IS NULL
-- =
SELECT id FROM customers c WHERE NOT EXISTS (SELECT 1 FROM lo WHERE customer_id = c.id)

-- distinct values
SELECT DISTINCT category FROM sales WHERE region = 'west' ORDER BY category DESC NULLS FIRST
-- =
SELECT DISTINCT category FROM ll WHERE region = 'west' ORDER BY 1 DESC NULLS FIRST

-- the latest orders
SELECT order_id, order_date, customer_name FROM sales ORDER BY order_date DESC, order_id FETCH FIRST 4 ROWS ONLY
-- =
SELECT id, day, customer_name FROM lo ORDER BY 2 DESC, 1 LIMIT 4

-- a dataset of one table
SELECT category, COUNT(*), MAX(price) FROM assortment WHERE name LIKE '%a%' GROUP BY category
-- =
SELECT category, COUNT(*), MAX(price) FROM products WHERE contains(name, 'a') GROUP BY 1

-- all of its fields
SELECT * FROM assortment
-- =
SELECT name, category, price FROM products

-- Chinese names, and three corrections at once (from monthly_sales)
SELECT 品类, SUM(销售额) FROM 销售 WHERE 地区 IN ('华东', 'west')
-- =
SELECT category, SUM(amount) FROM ll WHERE region IN ('east', 'west') GROUP BY 1
