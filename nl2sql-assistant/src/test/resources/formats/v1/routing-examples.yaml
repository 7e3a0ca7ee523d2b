version: 1
query: [Why do customers return things?]
analysis: [How many will we lose?]
dashboard: [Open the morning numbers]
knowledge: [List our 口头禅]
