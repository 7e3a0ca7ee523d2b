INSERT INTO products VALUES
  (1, 'Jasmine Pearls', 'Tea', 14.50, 6.00),
  (2, 'House Espresso', 'Coffee', 17.90, 9.00),
  (3, 'Earl Grey', 'Tea', 9.75, 3.50),
  (4, 'Ethiopian Roast', 'Coffee', 21.40, 11.00),
  (5, 'Matcha', 'Tea', 26.00, 13.00),
  (6, 'Glass Teapot', 'Equipment', 32.00, 14.00),
  (7, 'Hand Grinder', 'Equipment', 48.50, 25.00);

-- Made-up orders of the last 500 days, more of them lately. The hashes stand in for dice.
INSERT INTO orders
SELECT n, DATEADD(DAY, -days_ago, CURRENT_DATE), products.id, region, quantity, quantity * price
FROM (
  SELECT
    n,
    CAST(500 - SQRT(250000 - n * 80) AS INT) AS days_ago,
    1 + LEAST(ORA_HASH(n, 6, 1), ORA_HASH(n, 8, 2)) AS product_id,
    ARRAY['East', 'South', 'West', 'North'][1 + LEAST(ORA_HASH(n, 3, 3), ORA_HASH(n, 5, 4))] AS region,
    1 + ORA_HASH(n, 3, 5) AS quantity
  FROM SYSTEM_RANGE(1, 3125) numbers(n)
) dice
JOIN products ON products.id = dice.product_id;
