CREATE TABLE orders (id INT PRIMARY KEY, region VARCHAR(10), amount INT);
INSERT INTO orders VALUES (1, 'east', 100), (2, 'east', 200), (3, 'west', 30);
