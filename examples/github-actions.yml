# A GitHub Actions workflow. Put it in the assignment's template repository as .github/workflows/grade.yml, beside a
# task.toml, and set IMAGE below to a judge image that you have pushed. It is written here because a private repository
# on the free plan cannot read its organisation's variables.
#
# The image should be public, and holds nothing of your task. A private one needs a `docker login` step, with a secret
# in each student's repository.
#
# Students can read and change this file and task.toml, so it is for their feedback. Make the marks yourself, from a
# task with another seed.
name: Grade

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Grade
        env:
          IMAGE: YOUR_REGISTRY/marble-escape-judge:YOUR_TAG
        run: |
          docker run --rm --network none --read-only --cap-drop all --tmpfs /tmp:exec,size=2g,mode=1777 \
            --volume "$PWD:/work:ro" "$IMAGE" \
            grade --task /work/task.toml --layout single /work
