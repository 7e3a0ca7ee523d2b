# Keys and joins are spelled out because Trino's catalog has neither.
datasets:
  sales:
    description: Orders, their lines and refunds.
    aliases: [销售]
    tables:
      - {table: order_lines, key: id}
      - orders
      - customers
      - products
      - {table: refunds, key: id}
    joins:
      - {from: order_lines.order_id, to: orders.id}
      - {from: order_lines.product_id, to: products.id}
      - {from: orders.customer_id, to: customers.id}
      - {from: refunds.order_id, to: orders.id}
    default_filters: ["status <> 'cancelled'"]
    entities:
      customer: {sql: customers.id, shown_as: customer_name, aliases: [客户]}
      product: {sql: products.id, shown_as: product_name}
      order_id: orders.id
    time_dimensions:
      order_date: {sql: orders.ordered_at, aliases: [下单日期]}
      signup_date: {sql: customers.joined_on, grains: [month, quarter, year]}
    dimensions:
      customer_name: customers.name
      product_name: products.name
      category: {sql: products.category, aliases: [品类]}
      status: orders.status
      region:
        sql: customers.region
        aliases: [地区]
        values: {east: [华东, eastern], west: [华西], north: [northern]}
      reason: refunds.reason
      quantity: order_lines.quantity
      postage: orders.shipping
      price_band: CASE WHEN products.price >= 20 THEN 'high' ELSE 'low' END
    tags:
      tier: customers.tier
    metrics:
      revenue:
        sql: SUM(order_lines.quantity * order_lines.unit_price)
        description: Before refunds.
        aliases: [turnover, 销售额]
      units: SUM(order_lines.quantity)
      list_value: SUM(order_lines.quantity * products.price)
      top_price: MAX(order_lines.unit_price)
      order_count: {sql: COUNT(*), table: orders}
      paid_orders: {sql: COUNT(orders.id), filter: "status = 'paid'"}
      cancelled_orders: {sql: COUNT(orders.id), filter: "status = 'cancelled'"}
      tea_orders: {sql: COUNT(orders.id), filter: "category = 'tea'"}
      buyers: COUNT(DISTINCT orders.customer_id)
      customer_count: COUNT(customers.id)
      shipping: SUM(orders.shipping)
      average_shipping: AVG(orders.shipping)
      shipping_involved: {sql: SUM(orders.shipping), by: [category, region]}
      credit: SUM(customers.credit)
      refunded: SUM(refunds.amount)
      refund_count: {sql: COUNT(*), table: refunds, by: [region, category]}
      average_order_value: revenue / order_count
      paid_rate: paid_orders / order_count
      net_revenue: revenue - COALESCE(refunded, 0)
      net_per_customer: net_revenue / customer_count
    summaries:
      monthly_sales:
        cost: 2
        grain: month
        filter: "status <> 'cancelled'"
        fields: {order_date: month_start, region: region, category: category, revenue: revenue, top_price: top_price}
      monthly_orders:
        cost: 1
        grain: month
        retention: 6 months
        filter: "status <> 'cancelled'"
        fields: {order_date: month_start, order_count: n}
      region_sales:
        cost: 1
        filter: "status <> 'cancelled'"
        fields: {region: region, revenue: revenue}

  cash:
    tables: [orders, refunds]
    joins:
      - {from: refunds.order_id, to: orders.id}
    time_dimensions:
      booked: {sql: [orders.ordered_at, refunds.refunded_on], default_range: 3 months}
    metrics:
      taken: SUM(orders.shipping)
      returned: SUM(refunds.amount)

  referrals:
    tables: [customers, {table: customers, as: referrers}]
    joins:
      - {from: customers.referrer_id, to: referrers.id}
    dimensions:
      region: customers.region
      referrer_region: referrers.region
    metrics:
      people: COUNT(customers.id)
      referrer_count: COUNT(referrers.id)

  assortment:
    tables: [products]
    dimensions:
      name:
      category:
      price:
