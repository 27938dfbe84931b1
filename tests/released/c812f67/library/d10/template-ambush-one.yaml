templates:
  ambush one: {op: 4, identified: yes}
