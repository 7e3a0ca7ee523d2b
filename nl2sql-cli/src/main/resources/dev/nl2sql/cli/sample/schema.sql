CREATE TABLE customers (
  id           INTEGER PRIMARY KEY,
  name         TEXT NOT NULL,
  region       TEXT NOT NULL,
  segment      TEXT NOT NULL,
  phone        TEXT,
  notes        TEXT,
  signup_date  DATE NOT NULL
);

CREATE TABLE categories (
  id    INTEGER PRIMARY KEY,
  name  TEXT NOT NULL
);

CREATE TABLE products (
  id           INTEGER PRIMARY KEY,
  category_id  INTEGER NOT NULL REFERENCES categories (id),
  name         TEXT NOT NULL,
  price        DECIMAL(10, 2) NOT NULL,
  cost         DECIMAL(10, 2) NOT NULL
);

CREATE TABLE orders (
  id           INTEGER PRIMARY KEY,
  customer_id  INTEGER NOT NULL REFERENCES customers (id),
  order_date   DATE NOT NULL,
  region       TEXT NOT NULL,
  channel      TEXT NOT NULL,
  status       TEXT NOT NULL,
  total        DECIMAL(12, 2) NOT NULL
);

CREATE TABLE order_items (
  id          INTEGER PRIMARY KEY,
  order_id    INTEGER NOT NULL REFERENCES orders (id),
  product_id  INTEGER NOT NULL REFERENCES products (id),
  quantity    INTEGER NOT NULL,
  unit_price  DECIMAL(10, 2) NOT NULL,
  amount      DECIMAL(12, 2) NOT NULL
);

CREATE TABLE refunds (
  id             INTEGER PRIMARY KEY,
  order_item_id  INTEGER NOT NULL REFERENCES order_items (id),
  refund_date    DATE NOT NULL,
  reason         TEXT NOT NULL,
  amount         DECIMAL(12, 2) NOT NULL
);

CREATE TABLE web_traffic (
  visit_date     DATE NOT NULL,
  region         TEXT NOT NULL,
  channel        TEXT NOT NULL,
  visits         INTEGER NOT NULL,
  product_views  INTEGER NOT NULL,
  carts          INTEGER NOT NULL,
  checkouts      INTEGER NOT NULL,
  purchases      INTEGER NOT NULL,
  PRIMARY KEY (visit_date, region, channel)
);

CREATE INDEX orders_by_date ON orders (order_date);

CREATE INDEX orders_by_customer ON orders (customer_id);

CREATE INDEX order_items_by_order ON order_items (order_id);

CREATE INDEX refunds_by_order_item ON refunds (order_item_id);
