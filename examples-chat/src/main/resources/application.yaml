server:
  address: 127.0.0.1
spring:
  datasource.url: jdbc:h2:mem:shop;DATABASE_TO_LOWER=TRUE;DB_CLOSE_DELAY=-1
  main.banner-mode: "off"
  # Longer than nl2sql.budget.deadline, so that a slow question ends with a reply.
  mvc.async.request-timeout: 6m
logging.level:
  # At INFO it records every query, those that try out suggestions too.
  dev.nl2sql.jdbc: warn
nl2sql:
  policy: classpath:policy.yaml
  knowledge: classpath:knowledge.yaml
chat:
  feedback: target/feedback.jsonl
