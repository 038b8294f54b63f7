# Fiction, like all of the demo. A post is [time, member, text].
- title: Which antifouling lasts a whole season?
  posts:
    - [
        2025-10-20T18:05Z,
        netmender,
        "Mine was green to the waterline by July. What do the rest of you use on the outer trots?",
      ]
    - [
        2025-10-20T18:40Z,
        oldsalt52,
        "Two coats of the hard sort, and a scrub on the grid at midsummer. Nothing in a tin does it alone.",
      ]
    - [2025-10-20T20:12Z, tern_again, "Use the boat more. Weed does not grow on a hull that moves."]
    - [2025-10-21T07:30Z, netmender, "Some of us have jobs."]
    - [
        2025-10-21T09:02Z,
        bilge_rat,
        "The east trots get the river water and foul far less. I swapped moorings and have not scraped since.",
      ]
    - [
        2025-10-22T12:45Z,
        island_commuter,
        "The ferry yard sells what is left in its drums each spring. Bring your own jar.",
      ]
    - [2025-10-23T19:20Z, oldsalt52, "That paint needs twelve knots to work. It will do nothing for a sailing boat."]
    - [2025-10-24T08:10Z, tern_again, "Thanks, that has saved me a jar."]
    - [
        2025-10-27T21:00Z,
        netmender,
        "I have booked the grid for the second springs in June. Brushes provided, tea likewise.",
      ]
    - [2025-10-30T10:15Z, bilge_rat, "Put me down for the port side."]
    - [2025-10-31T16:40Z, oldsalt52, "I shall supervise."]
- title: Dinghy adrift off the north mole
  posts:
    - [
        2025-10-25T06:50Z,
        island_commuter,
        "A blue pram dinghy, no oars, going out with the ebb. Seen from the first ferry.",
      ]
    - [2025-10-25T07:25Z, pilot_two, "We have it alongside. The painter had chafed through."]
    - [2025-10-25T11:00Z, tern_again, "Mine, I am sorry to say. There is a cake on its way to the pilot station."]
    - [2025-10-25T15:35Z, pilot_two, "Received in good order. Please lose it again soon."]
- title: Laying-up supper, 15 November
  posts:
    - [2025-10-26T17:00Z, hon_sec, "Tickets are behind the bar. The choice is fish pie or the other thing."]
    - [2025-10-26T17:20Z, bilge_rat, "What is the other thing?"]
    - [2025-10-26T18:02Z, hon_sec, "The same pie, without the fish."]
    - [2025-10-28T09:45Z, netmender, "Two of the first kind, please. Is there a speaker this year?"]
    - [2025-10-28T13:10Z, hon_sec, "The lighthouse keeper, on forty years of fog. He has promised to be brief."]
    - [2025-10-31T19:30Z, pilot_two, "He promised that last time. Bring a cushion."]
- title: Wanted, a tiller for a sixteen-footer
  posts:
    - [2025-10-31T08:20Z, tern_again, "Ash if possible, about four feet. Do not ask what happened to the last one."]
    - [
        2025-10-31T09:05Z,
        oldsalt52,
        "There is one in the rafters of the net loft. It has been holding up a shelf since the flood.",
      ]
