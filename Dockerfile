# The default target is the solver service alone. `--target judge` adds compilers, and runs code.
ARG BUILDER_IMAGE=rust:1.95-slim-bookworm
ARG MAMBA_IMAGE=mambaorg/micromamba:2
ARG VERSION=3.0.0

FROM ${BUILDER_IMAGE} AS build
WORKDIR /source
COPY . .
RUN .ci/release/build-static /marble-escape && rm -r target
RUN .ci/release/copy-licences /licenses

# Debian's Go, Kotlin and Node are too old for today's solutions, and it has no .NET.
FROM ${MAMBA_IMAGE} AS conda
RUN micromamba create --quiet --yes --no-deps --prefix /tmp/tools --channel conda-forge \
        dotnet-runtime dotnet-sdk go kotlin \
    && micromamba create --quiet --yes --prefix /tmp/node --channel conda-forge nodejs

FROM ${BUILDER_IMAGE} AS judge
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        default-jdk-headless g++ pypy3 python3 \
    && rm -rf /var/lib/apt/lists/*
COPY --from=conda /tmp/tools/libexec/kotlin /opt/kotlin
COPY --from=conda /tmp/tools/lib/dotnet /opt/dotnet
COPY --from=conda /tmp/tools/go /opt/go
COPY --from=conda /tmp/node /opt/node
COPY --from=build /marble-escape /usr/local/bin/marble-escape
COPY --from=build /licenses /licenses
ARG VERSION
LABEL org.opencontainers.image.title="marble-escape-judge" \
    org.opencontainers.image.description="Solves the Marble Escape puzzle over HTTP, and grades programs that solve it" \
    org.opencontainers.image.version="${VERSION}" \
    org.opencontainers.image.licenses="MIT"
USER 65532:65532
ENV MARBLE_HOST=0.0.0.0 MARBLE_RUN_CODE=true HOME=/tmp
ENV PATH=/opt/go/bin:/opt/node/bin:$PATH:/usr/local/bin:/opt/kotlin/bin:/opt/dotnet
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=30s CMD ["marble-escape", "healthcheck"]
ENTRYPOINT ["marble-escape"]
CMD ["serve"]

FROM scratch
COPY --from=build /marble-escape /marble-escape
COPY --from=build /licenses /licenses
ARG VERSION
LABEL org.opencontainers.image.title="marble-escape" \
    org.opencontainers.image.description="Solves the Marble Escape puzzle over HTTP" \
    org.opencontainers.image.version="${VERSION}" \
    org.opencontainers.image.licenses="MIT"
USER 65532:65532
ENV MARBLE_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=2s CMD ["/marble-escape", "healthcheck"]
ENTRYPOINT ["/marble-escape"]
CMD ["serve"]
