version: 1
roles:
  clerk:
    tables:
      orders: {filter: "region = 'east'", hide: [outlay]}
  porter:
    tables:
      parcels: {}
  boss:
    tables:
      "*": {}
