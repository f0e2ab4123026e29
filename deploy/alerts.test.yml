# promtool test rules deploy/alerts.test.yml. Each alert is quiet at first, and then fires. A sample is a minute.
rule_files: [alerts.yml]

tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="marble-escape"}', values: 1 0 1 0 0 0}
    alert_rule_test:
      - {alertname: MarbleDown, eval_time: 2m}
      - alertname: MarbleDown
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: page, job: marble-escape}
            exp_annotations:
              summary: It cannot be scraped. See whether it runs, and whether the scrape's token is current.

  - interval: 1m
    input_series:
      - {series: 'marble_errors_total{code="internal"}', values: 0 0 0 1}
    alert_rule_test:
      - {alertname: MarbleInternalErrors, eval_time: 2m}
      - alertname: MarbleInternalErrors
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: page, code: internal}
            exp_annotations:
              summary: It failed on a request. Its log has the cause at level ERROR.

  - interval: 1m
    input_series:
      - {series: 'marble_errors_total{code="overloaded"}', values: 0 0 3 3 40}
    alert_rule_test:
      - {alertname: MarbleShedsWork, eval_time: 3m}
      - alertname: MarbleShedsWork
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations:
              summary: Requests are refused or run out of time. Add replicas, or raise deadline-ms.

  - interval: 1m
    input_series:
      - {series: 'marble_submissions_total{verdict="judge_error"}', values: 0 0 0 1}
    alert_rule_test:
      - {alertname: MarbleJudgeErrors, eval_time: 2m}
      - alertname: MarbleJudgeErrors
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: page, verdict: judge_error}
            exp_annotations:
              summary: A submission got no score. See to the judge's memory, its /tmp and its compilers.

  - interval: 1m
    input_series:
      - {series: 'marble_token_file_broken', values: 0 1 0 1 1 1 1 1 1}
    alert_rule_test:
      - {alertname: MarbleTokenFileBroken, eval_time: 4m}
      - alertname: MarbleTokenFileBroken
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations:
              summary: The old tokens are still in force, and a restart would fail. Its log says what is wrong with the file.
