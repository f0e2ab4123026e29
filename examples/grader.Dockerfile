# `marble-escape grade` with compilers for every language, to keep students' code off your machine:
#
#   docker build -t marble-escape .
#   docker build -t marble-grader -f examples/grader.Dockerfile examples
#   docker run --rm --network none --read-only --cap-drop all --pids-limit 512 --memory 4g \
#       --tmpfs /tmp:exec -v "$PWD/class:/class:ro" marble-grader --problem 13460 /class
ARG BUILDER_IMAGE=rust:1.95-slim

FROM marble-escape AS product

FROM ${BUILDER_IMAGE}
RUN apt-get update \
    && apt-get install --yes --no-install-recommends default-jdk-headless g++ python3 \
    && rm -rf /var/lib/apt/lists/*
COPY --from=product /marble-escape /usr/local/bin/marble-escape
USER 65532:65532
ENV HOME=/tmp
ENTRYPOINT ["/usr/local/bin/marble-escape", "grade"]
