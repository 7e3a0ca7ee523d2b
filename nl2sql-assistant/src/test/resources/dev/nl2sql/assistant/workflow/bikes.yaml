version: 1
datasets:
  rentals:
    tables: [{table: rides, key: id}, {table: stations, key: id}]
    joins: [{from: rides.station_id, to: stations.id}]
    entities:
      station: {sql: stations.id, shown_as: station_name, aliases: [站点]}
    time_dimensions:
      ride_date: {sql: rides.ridden_on}
    dimensions:
      station_name: stations.name
      city: {sql: stations.city, aliases: [城市], values: {Lyon: [里昂], Porto: [波尔图]}}
      tariff: {sql: rides.tariff, aliases: [套餐], values: {commuter: [通勤], visitor: [游客]}}
    metrics:
      fares: {sql: SUM(rides.paid), aliases: [车费]}
      trips: {sql: SUM(rides.taken), aliases: [骑行次数]}
      credits: {sql: SUM(rides.credited), aliases: [补偿]}
      net_fares: {sql: fares - credits, aliases: [净车费]}
      fare_per_trip: {sql: fares / trips, aliases: [单次车费]}
      mean_credit: AVG(rides.credited)
  app:
    tables: [{table: app_use, key: id}]
    time_dimensions:
      use_date: {sql: app_use.used_on}
    dimensions:
      city: {sql: app_use.city, aliases: [城市]}
      device: {sql: app_use.device, aliases: [设备]}
    metrics:
      opens: {sql: SUM(app_use.opened), aliases: [打开次数]}
      scans: {sql: SUM(app_use.scanned), aliases: [扫码次数]}
      unlocks: {sql: SUM(app_use.unlocked), aliases: [开锁次数]}
    funnels:
      renting: {steps: [opens, scans, unlocks], leads_to: [fares, trips]}
