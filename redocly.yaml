extends: [recommended-strict]
rules:
  # Every operation has a `default` response, which covers all errors.
  operation-4xx-response: off
