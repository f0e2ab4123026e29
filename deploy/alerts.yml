# Prometheus's alerting rules for a scrape job named marble-escape. docs/operations.md shows that job.
groups:
  - name: marble-escape
    rules:
      - alert: MarbleDown
        expr: up{job="marble-escape"} == 0
        for: 2m
        labels: {severity: page}
        annotations:
          summary: It cannot be scraped. See whether it runs, and whether the scrape's token is current.

      - alert: MarbleInternalErrors
        expr: increase(marble_errors_total{code="internal"}[10m]) > 0
        labels: {severity: page}
        annotations:
          summary: It failed on a request. Its log has the cause at level ERROR.

      - alert: MarbleShedsWork
        expr: sum by (job) (increase(marble_errors_total{code=~"overloaded|deadline_exceeded"}[10m])) > 10
        labels: {severity: ticket}
        annotations:
          summary: Requests are refused or run out of time. Add replicas, or raise deadline-ms.

      - alert: MarbleJudgeErrors
        expr: increase(marble_submissions_total{verdict="judge_error"}[10m]) > 0
        labels: {severity: page}
        annotations:
          summary: A submission got no score. See to the judge's memory, its /tmp and its compilers.

      - alert: MarbleTokenFileBroken
        expr: marble_token_file_broken == 1
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: The old tokens are still in force, and a restart would fail. Its log says what is wrong with the file.
