CREATE TABLE products (
  id INT PRIMARY KEY,
  name VARCHAR(100) NOT NULL,
  category VARCHAR(20) NOT NULL,
  price DECIMAL(8, 2) NOT NULL,
  cost DECIMAL(8, 2) NOT NULL
);

CREATE TABLE orders (
  id INT PRIMARY KEY,
  order_date DATE NOT NULL,
  product_id INT NOT NULL REFERENCES products,
  region VARCHAR(10) NOT NULL,
  quantity INT NOT NULL,
  amount DECIMAL(20, 2) NOT NULL
);
