# What the sample shop's tables mean. The command line uses this file with the sample database
# unless --knowledge names another.
version: 1
business_overview: An online shop that sells 36 products in four regions, through three channels.
warehouse_overview: Money is in dollars. An order has a line in order_items for each of its products.

glossary:
  revenue:
    definition: The value of the order lines, without cancelled orders and before refunds.
    synonyms: [turnover, 营业额]
    columns: [order_items.amount]
  average order value:
    definition: Revenue divided by the number of orders that were not cancelled.
    synonyms: [AOV]
    columns: [order_items.amount]
  conversion rate:
    definition: Purchases divided by visits.
    columns: [web_traffic.purchases, web_traffic.visits]
  churned:
    definition: A customer who has ordered before, but not in the last 90 days.
    synonyms: [流失]
    columns: [orders.customer_id, orders.order_date]

tables:
  customers:
    purpose: Everyone who has signed up.
    aliases: [clients, 客户, 顾客, 用户]
    columns:
      region:
        values: {east: 华东, west: 华西, north: 华北, south: 华南}
      phone: {aliases: [phone number, 电话, 手机号], sensitive: true}
      notes: {sensitive: true}
  categories:
    aliases: [product categories, 品类, 类别, 类目, 分类]
  products:
    aliases: [产品, 商品]
    columns:
      price: {meaning: The list price., aliases: [list price, 价格, 售价, 单价]}
      cost: {meaning: What the shop pays for one unit., aliases: [unit cost, 成本]}
  orders:
    purpose: Every order, cancelled ones too.
    aliases: [订单]
    columns:
      region:
        meaning: The customer's region.
        aliases: [地区, 区域]
        values: {east: 华东, west: 华西, north: 华北, south: 华南}
      total: {meaning: The sum of the order's lines., aliases: [金额]}
  order_items:
    aliases: [order lines, 订单明细]
    columns:
      amount: Quantity times unit price.
  refunds:
    purpose: Order lines that were paid back.
    aliases: [退款]
  web_traffic:
    purpose: The sales funnel, for each day, region and channel.

datasets:
  sales:
    description: Orders, their lines and their products.
    aliases: [销售]
    tables: [order_items, orders, customers, products, categories]
    entities: &entities
      product: {sql: products.id, shown_as: product_name, aliases: [item, 产品, 商品]}
      customer: {sql: customers.id, shown_as: customer_name, aliases: [client, 客户, 顾客, 用户]}
    time_dimensions:
      order_date: {sql: orders.order_date, aliases: [下单日期, 订单日期, 下单时间, 下单]}
    dimensions:
      region: &region
        sql: customers.region
        aliases: [area, 地区, 区域, 大区]
        values: &regions
          east: [eastern, 华东, 东部, 东区]
          west: [western, 华西, 西部, 西区]
          north: [northern, 华北, 北部, 北区]
          south: [southern, 华南, 南部, 南区]
      category: &category
        sql: categories.name
        aliases: [product category, 品类, 类别, 类目, 分类, 产品类别, 商品类别]
        values:
          Electronics: [电子产品, 电子, 数码]
          Kitchen: [厨具, 厨房用品, 厨房]
          Clothing: [clothes, 服装, 服饰]
          Outdoors: [户外用品, 户外]
          Books: [图书, 书籍]
          Groceries: [食品, 食品杂货]
      channel: &channel
        sql: orders.channel
        aliases: [sales channel, 渠道, 销售渠道]
        values: &channels
          web: [website, 网站, 网页]
          app: [mobile app, 应用]
          marketplace: [第三方平台, 平台]
      status:
        sql: orders.status
        aliases: [状态]
        values:
          shipped: [已发货, 发货]
          cancelled: [canceled, 已取消, 取消, 被取消]
          unpaid: [未付款, 未支付]
      product_name: &product_name
        sql: products.name
        aliases: [产品名称, 商品名称]
        values:
          Wireless Earbuds: [无线耳机]
          Smart Watch: [智能手表]
          Bluetooth Speaker: [蓝牙音箱]
          Mechanical Keyboard: [机械键盘]
          Power Bank: [充电宝]
          Desk Lamp: [台灯]
          Espresso Maker: [咖啡机]
          Cast Iron Pan: [铸铁锅]
          Chef's Knife: [主厨刀]
          Rice Cooker: [电饭煲]
          Glass Teapot: [玻璃茶壶]
          Bamboo Steamer: [竹蒸笼]
          Rain Jacket: [雨衣]
          Wool Sweater: [羊毛衫]
          Running Shoes: [跑鞋]
          Cotton T-Shirt: [棉T恤]
          Denim Jeans: [牛仔裤]
          Silk Scarf: [丝巾]
          Camping Tent: [帐篷]
          Hiking Backpack: [登山包]
          Sleeping Bag: [睡袋]
          Water Bottle: [水壶]
          Yoga Mat: [瑜伽垫]
          Bike Helmet: [骑行头盔]
          World Atlas: [世界地图集]
          Sichuan Cookbook: [川菜食谱]
          Mystery Novel: [推理小说]
          Bedtime Stories: [睡前故事]
          Bird Field Guide: [观鸟手册]
          Poetry Anthology: [诗集]
          Green Tea: [绿茶]
          Coffee Beans: [咖啡豆]
          Olive Oil: [橄榄油]
          Dark Chocolate: [黑巧克力]
          Wildflower Honey: [蜂蜜]
          Mixed Nuts: [坚果]
      customer_name: &customer_name {sql: customers.name, aliases: [客户名称, 客户姓名]}
    tags: &tags
      segment:
        sql: customers.segment
        aliases: [客户类型, 客群]
        values: {consumer: [个人], business: [企业]}
    metrics:
      revenue:
        sql: SUM(order_items.amount)
        filter: &not_cancelled "status <> 'cancelled'"
        description: Without cancelled orders, before refunds.
        aliases: [sales, sales revenue, sales amount, 销售额, 收入, 营收, 销售收入, 销售金额]
      units_sold:
        sql: SUM(order_items.quantity)
        filter: *not_cancelled
        aliases: [units, quantity, quantity sold, sales volume, 销量, 销售量, 销售数量]
      order_count:
        sql: COUNT(orders.id)
        description: Cancelled orders too.
        aliases: [order volume, total orders, 订单数, 订单量]
      profit:
        sql: revenue - cost_of_goods
        aliases: [gross profit, 利润, 毛利]
      cost_of_goods:
        sql: SUM(order_items.quantity * products.cost)
        filter: *not_cancelled
        aliases: [cost of goods sold, COGS, 销售成本]
      profit_margin:
        sql: profit / revenue
        aliases: [margin, gross margin, 利润率, 毛利率]
      valid_orders: {sql: COUNT(orders.id), filter: *not_cancelled, aliases: [有效订单数]}
      average_order_value:
        sql: revenue / valid_orders
        aliases: [average revenue per order, 客单价, 平均订单金额]
      buyers:
        sql: COUNT(DISTINCT orders.customer_id)
        filter: *not_cancelled
        aliases: [buying customers, 购买人数, 下单客户数]

  returns:
    description: Refunds, by the day on which they were paid.
    aliases: [售后]
    tables: [refunds, order_items, orders, customers, products, categories]
    entities: *entities
    time_dimensions:
      refund_date: {sql: refunds.refund_date, aliases: [退款日期]}
    dimensions:
      reason:
        sql: refunds.reason
        aliases: [原因, 退款原因]
        values:
          damaged: [损坏]
          wrong item: [发错货]
          changed mind: [不想要了]
          late delivery: [送货延迟]
          not as described: [与描述不符]
      region: *region
      category: *category
      channel: *channel
      product_name: *product_name
      customer_name: *customer_name
    tags: *tags
    metrics:
      refund_amount: {sql: SUM(refunds.amount), aliases: [refunded amount, amount refunded, 退款金额, 退款额]}
      refund_count: {sql: COUNT(refunds.id), aliases: [退款数, 退款次数]}

  signups:
    description: Customers, by the day on which they signed up.
    tables: [customers]
    time_dimensions:
      signup_date: {sql: customers.signup_date, aliases: [signed up, joined, registered, 注册日期, 注册]}
    dimensions:
      region: *region
    tags: *tags
    metrics:
      new_customers: {sql: COUNT(customers.id), aliases: [signups, 新客户数, 新客户, 新增客户, 新增客户数]}

  traffic:
    description: From visit to purchase.
    aliases: [流量]
    tables: [web_traffic]
    time_dimensions:
      visit_date: {sql: web_traffic.visit_date, aliases: [访问日期]}
    dimensions:
      region: {sql: web_traffic.region, aliases: [area, 地区, 区域, 大区], values: *regions}
      channel: {sql: web_traffic.channel, aliases: [渠道], values: *channels}
    metrics:
      visits: {sql: SUM(web_traffic.visits), aliases: [traffic, 访问量, 访问次数, 流量]}
      product_views: {sql: SUM(web_traffic.product_views), aliases: [浏览量]}
      carts: {sql: SUM(web_traffic.carts), aliases: [加购数]}
      checkouts: {sql: SUM(web_traffic.checkouts), aliases: [结账数]}
      purchases: {sql: SUM(web_traffic.purchases), aliases: [成交数]}
      conversion_rate: {sql: purchases / visits, aliases: [conversion, 转化率]}
    funnels:
      purchase_funnel:
        aliases: [购买漏斗]
        steps: [visits, product_views, carts, checkouts, purchases]
        leads_to: [revenue, order_count, valid_orders, units_sold, buyers, profit]
