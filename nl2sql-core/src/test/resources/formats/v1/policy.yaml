# Every later release must read this file as it is.
$schema: policy.schema.json
version: 1
require:
  - {tables: "*", except: [products], filter: "tenant_id = :tenant"}
roles:
  sales:
    tables:
      orders: {filter: "region = :region"}
      customers: {hide: [notes], mask: {phone: "'***'"}}
      products: {}
  audit:
    tables:
      "log_*": {}
