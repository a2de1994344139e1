# Any server with OpenAI's chat completions API, judged by the text of its reply.
kind: endpoint
name: ???  # the model, as the server knows it
base_url: ???  # such as http://127.0.0.1:8000/v1
api_key_env: OPENAI_API_KEY  # the variable that holds the key; a local server needs none
system: Answer in one word.
timeout: 60  # seconds for one request
retries: 4  # after a timeout, a lost connection, a rate limit or a server error
concurrency: 4  # requests at a time
cache: true  # false asks every row again
request:  # sent with each request; null leaves a key out
  temperature: 0
  max_tokens: 16  # a reasoning model needs thousands
