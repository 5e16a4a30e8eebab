# Prometheus rules for the output of `bl stats --since 1h --prometheus`.
groups:
  - name: bl
    rules:
      - alert: SearchAlert
        expr: bl_alert == 1
        for: 10m
        annotations:
          summary: "bl's rule {{ $labels.rule }} fires; bl stats gives the cause"
      - alert: SearchOftenEmpty
        expr: bl_empty_ratio > 0.3
        for: 30m
        annotations:
          summary: Many searches find nothing; read the sample in bl stats for mangled queries
      - alert: SearchSlow
        expr: bl_latency_seconds{percentile="95"} > 5
        for: 30m
        annotations:
          summary: One search in twenty takes over 5 s
      - alert: SearchSourceBlocked
        expr: bl_source_searches{outcome="blocked"} > 10
        for: 1h
        annotations:
          summary: "{{ $labels.source }} keeps answering with a challenge"
      - alert: SearchNotMonitored
        expr: absent(bl_window_seconds)
        for: 15m
        annotations:
          summary: The output of bl stats is no longer collected
