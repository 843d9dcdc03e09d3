rules:
  unpinned-uses:
    config:
      policies:
        # GitHub's own actions may follow a version tag. Any other needs a commit hash.
        "actions/*": ref-pin
        "*": hash-pin
  # It asks for `uses: $/path`, which actionlint 1.7.12 cannot read.
  self-repository:
    disable: true
