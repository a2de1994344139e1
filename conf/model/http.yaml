# A service that takes one pair as JSON in a POST request, and answers with a number (higher is
# better supported), a bool or a label.
kind: http
name: service  # on the leaderboard
url: ???  # such as http://127.0.0.1:8000/check
premise_field: premise  # dots nest, as in input.context
hypothesis_field: hypothesis
request: {}  # further fields, sent with each request
reply_field: null  # as in results.0.score; null takes a bare value, score, supported or label
api_key_env: CHECKER_API_KEY  # the variable that holds the key; no key is sent if it is empty
api_key_header: Authorization  # this one gets "Bearer KEY", and any other the key alone
timeout: 60  # seconds for one request
retries: 4  # after a timeout, a lost connection, a rate limit or a server error
concurrency: 4  # requests at a time
cache: false  # true reuses answers until the name, the URL or a field changes
