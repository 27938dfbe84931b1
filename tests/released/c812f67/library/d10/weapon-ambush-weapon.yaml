weapons:
  ambush weapon: {degree: 5}
