# Left out: advice to use C11's optional Annex K, which glibc lacks, and two rules of taste.
Checks: >
  clang-diagnostic-*, clang-analyzer-*, bugprone-*, performance-*,
  -clang-analyzer-security.insecureAPI.DeprecatedOrUnsafeBufferHandling,
  -bugprone-easily-swappable-parameters, -bugprone-exception-escape
WarningsAsErrors: "*"
HeaderFilterRegex: kattis
