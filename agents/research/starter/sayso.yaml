agents: [research] # It sends a question's topic to arXiv and Semantic Scholar.

# Without a key, Semantic Scholar's shared allowance is often used up.
# connectors:
#   scholar: {headers: {x-api-key: "${SEMANTIC_SCHOLAR_KEY}"}}
