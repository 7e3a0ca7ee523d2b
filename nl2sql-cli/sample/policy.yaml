# Who may see what in the sample shop database. Try:
#   ./nl2sql sql "SELECT * FROM customers LIMIT 5" \
#     --policy nl2sql-cli/sample/policy.yaml --role sales --attr region=east
version: 1
roles:
  # One region's customers and sales, without phone numbers, notes or costs.
  sales:
    tables:
      customers: {filter: "region = :region", hide: [notes], mask: {phone: "'***'"}}
      orders: {filter: "region = :region"}
      order_items: {filter: "order_id IN (SELECT id FROM orders WHERE region = :region)"}
      products: {hide: [cost]}
      categories: {}
  # Traffic and the product range; nothing about people.
  marketing:
    tables:
      web_traffic: {}
      products: {hide: [cost]}
      categories: {}
  admin:
    tables:
      "*": {}
