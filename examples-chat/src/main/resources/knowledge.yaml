version: 1
business_overview: A shop that sells tea and coffee in four regions. Money is in dollars.

tables:
  orders: {aliases: [订单]}
  products:
    aliases: [产品]
    columns:
      category: {aliases: [品类]}
      price: {aliases: [价格]}

datasets:
  sales:
    tables: [orders, products]
    time_dimensions:
      order_date: {sql: orders.order_date, aliases: [下单日期]}
    dimensions:
      product: {sql: products.name, aliases: [产品]}
      category:
        sql: products.category
        aliases: [品类]
        values: {Tea: [茶], Coffee: [咖啡], Equipment: [器具]}
      region:
        sql: orders.region
        aliases: [地区]
        values: {East: [华东], West: [华西], North: [华北], South: [华南]}
    metrics:
      # Both are called "sales", so a question about sales is asked back.
      revenue:
        sql: SUM(orders.amount)
        description: The value of all orders.
        aliases: [sales, 销售额]
      units_sold:
        sql: SUM(orders.quantity)
        aliases: [sales, 销量]
      order_count: {sql: COUNT(orders.id), aliases: [订单数]}
