# The built-in workflows. A workflow of your own with one of these names replaces it.
version: 1
workflows:
  why:
    description: Finds why a metric changed in a period, down to the segment, the days and the funnel step.
    covers:
      - "(why|how come|为什么|为何|为啥|怎么回事|什么原因) {metric}"
      - "(what happened|what is happening|what's going on|what is going on|what went wrong|发生了什么|怎么了) {metric} *"
      - "(why|how come|explain|investigate|analyze|analyse|cause|caused|causing|root cause|reason|drove|driving|driver|behind)
         (change|changed|move|moved|drop|dropped|dropping|fall|fell|fallen|falling|down|decline|declined|declining|decrease|decreased|dip|dipped|low|lower|fewer|plunge|plunged|slump|slumped|tank|tanked|collapse|collapsed|rise|rose|risen|rising|up|increase|increased|jump|jumped|spike|spiked|surge|surged|grow|grew|high|higher)
         {metric} *"
      - "(为什么|为何|为啥|怎么|原因|归因|导致|造成|分析|解释)
         (变化|变动|波动|下降|下跌|下滑|降低|减少|变少|少了|跌|降|掉|低|上升|上涨|增长|增加|提高|变多|多了|涨|高)
         {metric} *"
    steps:
      - algorithm: baseline
      - algorithm: drill_down
      - name: worth_explaining
        branch: baseline.found or drill_down.found or baseline.deviations >= 1
        then:
          - algorithm: onset
          - algorithm: funnel
          - algorithm: components
          - algorithm: entity
          - {name: onset_chart, chart: onset}
          - {name: segment_chart, chart: drill_down}
          - {name: funnel_chart, chart: funnel}
      - {name: baseline_chart, chart: baseline}
      - algorithm: conclusion

  unusual:
    description: Looks for anomalies in one metric or in all of them, and for the segment behind the strongest.
    covers:
      - "(unusual|anomaly|anomalous|abnormal|odd|strange|weird|unexpected|out of the ordinary|异常|反常|不正常|不对劲)"
      - "(any|anything|something|detect|check|spot|is|was|were|有|检测|检查|是否)
         (unusual|anomaly|anomalous|abnormal|strange|weird|unexpected|outlier|异常|反常|不正常)
         {metric} *"
      - "(is|was|are|were|look|吗) (normal|正常) {metric}"
    steps:
      - algorithm: anomalies
      - {name: anomalies_chart, chart: anomalies}
      - name: one_metric
        branch: anomalies.found or anomalies.metrics = 1
        then:
          - algorithm: drill_down
          - {name: segment_chart, chart: drill_down}

  forecast:
    description: Forecasts a metric for a period, with a range.
    covers:
      - "(forecast|predict|prediction|projection|projected|outlook|预测|预计|预估) {metric} *"
      - "(what will|how much will|how many will|what would|会是多少|将是多少|会有多少|能达到多少|会达到多少) {metric} *"
      - "(will|expect|going to be) (what|how much|how many|how) {metric}"
    steps:
      - algorithm: forecast
      - {name: forecast_chart, chart: forecast}

  related:
    description: Finds the metrics that move with one, and which of them leads.
    covers:
      - "(move with|moved with|moving with|move together|goes with|correlate|correlated|correlation|leading indicator|相关|相关性|联动|一起变化|同步变化) {metric} *"
      - "(move with|moved with|move together|correlate|correlated|correlation|related|relationship|相关|相关性|联动|关系) {metric} {metric} *"
    steps:
      - algorithm: correlation
      - {name: correlation_chart, chart: correlation}
