weapons:
  squad weapon: {degree: 5}
