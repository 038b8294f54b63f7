# Fiction, like all of the demo. A bulletin is [time, office, title, paragraphs…], the oldest first.
- [
    2025-10-14T09:00Z,
    Roads,
    "Capstan Lane to be relaid",
    "The cobbles will be lifted, washed and put back.",
    "Deliveries should use the fish quay.",
  ]
- [
    2025-10-15T09:25Z,
    Waste,
    "Garden waste rounds end for the year",
    "The last collection is on the final Friday of October.",
    "Rounds begin again in March.",
  ]
- [
    2025-10-16T09:50Z,
    Planning,
    "Net loft to become a workshop",
    "The owner asks to add two roof lights and a stair.",
    "Comments are open for three weeks.",
  ]
- [
    2025-10-17T10:15Z,
    Harbour,
    "Mooring fees held for another year",
    "The committee voted to leave all fees as they are.",
    "Invoices go out in January.",
  ]
- [
    2025-10-18T10:40Z,
    Schools,
    "Crossing patrol wanted at Windy Acre",
    "The post is for an hour each morning and afternoon.",
    "A coat and a sign are provided.",
  ]
- [
    2025-10-19T11:05Z,
    Roads,
    "Grit bins have been filled",
    "All nineteen bins were topped up this week.",
    "The grit is for roads and pavements, not for drives.",
  ]
- [
    2025-10-20T11:30Z,
    Planning,
    "Flagpole allowed at the gig club",
    "Consent was given for one pole of eight metres.",
    "The flag must come down in gales.",
  ]
- [
    2025-10-21T11:55Z,
    Waste,
    "Glass bank moves to the station yard",
    "Neighbours of the old site had complained of noise.",
    "Please do not use it after nine at night.",
  ]
- [
    2025-10-22T12:20Z,
    Harbour,
    "Inner basin survey is complete",
    "Silt has risen by half a metre in ten years.",
    "A chart of the new depths is at the Harbour Office.",
  ]
- [
    2025-10-23T12:45Z,
    Schools,
    "Places for September open next month",
    "Forms can be had from the school or the library.",
    "Late forms are considered last.",
  ]
- [
    2025-10-24T13:10Z,
    Roads,
    "Street lamps on Chapel Hill renewed",
    "Twelve lamps now dim after midnight.",
    "Report any that stay dark.",
  ]
- [
    2025-10-25T13:35Z,
    Planning,
    "Smokehouse chimney may be rebuilt",
    "The stack will match the one in the old photographs.",
    "Work must pause while swifts are nesting.",
  ]
- [
    2025-10-26T14:00Z,
    Waste,
    "Beach clean brings in ninety sacks",
    "Rope and bottles made up most of the haul.",
    "The next one follows the spring gales.",
  ]
- [
    2025-10-27T14:25Z,
    Harbour,
    "New ladders on the north mole",
    "Four ladders now reach the lowest tide.",
    "They are for people, and boats must not be tied to them.",
  ]
- [
    2025-10-28T14:50Z,
    Schools,
    "Minibus appeal reaches its target",
    "The last of the money came from a sponsored silence.",
    "The bus arrives after half term.",
  ]
- [
    2025-10-29T15:15Z,
    Roads,
    "Low quay shut at spring tides",
    "Barriers go up two hours before high water.",
    "Cars left there are at their owners' risk.",
  ]
- [
    2025-10-30T15:40Z,
    Planning,
    "Bandstand to be listed",
    "Its ironwork is thought to be the last of its pattern.",
    "Concerts will go on as before.",
  ]
- [
    2025-10-31T16:05Z,
    Harbour,
    "Winter hours at the Harbour Office",
    "The desk opens from nine until one on weekdays.",
    "The radio is answered at all times.",
  ]
