# A GitHub Actions workflow. Put it in the assignment's template repository as .github/workflows/grade.yml, beside a
# task.toml, and set the organisation's variable MARBLE_IMAGE to a judge image that you have pushed.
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
          IMAGE: ${{ vars.MARBLE_IMAGE }}
        run: |
          docker run --rm --network none --read-only --cap-drop all --tmpfs /tmp:exec,size=2g,mode=1777 \
            --volume "$PWD:/work:ro" "$IMAGE" \
            grade --task /work/task.toml --layout single /work
