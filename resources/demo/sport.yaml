- slug: gig-crew-takes-sound-cup
  title: Women's gig crew takes the Sound Cup by half an oar
  published: 2025-10-29T17:20:00+00:00
  summary: Port Ellery beat the island for the first time in eleven years.
  picture: { scene: regatta, light: day, caption: The spectator fleet follows the race home. }
  tags: [Rowing]
  body:
    - After four miles of open water the Sound Cup was settled by about two metres, and it was Port Ellery's six who had them.
    - The island boat led by three lengths at the outer buoy. The town's cox then steered so close under Gannet Point that the bow oar touched weed, found the back eddy that she had been timing all summer, and came out level.
    - The winning time of 41 minutes 12 seconds is a record for the course. The cup had been on the island so long that it had to be unscrewed from its shelf.
  comments:
    - who: bow_seat
      said: I still cannot close my hands and I do not care.
    - who: island_commuter
      said: Well rowed. We shall be wanting it back.
- slug: rovers-fog-match
  title: Rovers win in fog, and are told so afterwards
  published: 2025-10-25T18:10:00+01:00
  summary: The only goal was seen by the referee, the scorer and possibly a horse.
  picture: { scene: field, light: dawn, caption: Cliff Road before the fog came in. }
  tags: [Football]
  body:
    - Ellery Rovers went third in the Coast League on Saturday with a 1–0 win that most of the 184 spectators had to take on trust.
    - Sea fog rolled over Cliff Road ten minutes from time. The referee, who could just make out both goals from the centre spot, played on, and a cheer from the far end in the 88th minute was passed along the touchline by word of mouth.
    - Rovers are unbeaten in six. Their goalkeeper was fetched in shortly after the final whistle.
- slug: winter-swimmers-record
  title: Tidal pool's winter club has a waiting list
  published: 2025-10-20T07:35:00+01:00
  summary: Membership has grown from nine to 160, and the limit is the size of the kettle.
  picture: { scene: lighthouse, light: dawn, caption: The view from the deep end at seven. }
  tags: [Swimming, Community]
  body:
    - The Blue Knees, who swim in the tidal pool every morning from October to March, have closed their books for the first time.
    - There is room in the water, the committee says, but the hut holds only twenty and the rules promise every member a hot drink. A second hut is planned if the raffle goes well.
    - The pool stood at twelve degrees on Monday. Newcomers swim with a partner, stay in for no more than five minutes, and are asked not to describe it at work all day.
  comments:
    - who: goosebump
      said: The last rule has never once been kept.
- slug: junior-sailors-nationals
  title: Juniors reach the nationals in boats they built
  published: 2025-10-15T16:00:00+01:00
  summary: Four plywood dinghies from the school workshop beat a fleet of factory hulls.
  picture: { scene: regatta, light: dusk, caption: The last race of the qualifier. }
  tags: [Sailing, Schools]
  body:
    - The sailing club's under-fifteens have qualified for the national team finals, in dinghies that were a stack of plywood eighteen months ago.
    - The boats were stitched and glued in after-school classes for about £600 each. They are a little heavier than their rivals, which did no harm in the steep chop of the regional qualifier, where the team won seven races of eight.
    - The finals are on an inland reservoir in May. The coach's chief worry is that none of the crew has ever sailed on water that stays where it is.
- slug: cliff-race-record
  title: Postal worker breaks the Five Coves record
  published: 2025-10-10T12:30:00+01:00
  summary: The course, she pointed out, is most of her round.
  picture: { scene: field, light: day, caption: The climb out of the third cove. }
  tags: [Running]
  body:
    - The Five Coves race, fourteen kilometres with 700 metres of climbing, was won on Sunday in 1 hour 9 minutes, three minutes inside a record that had stood since the path was surfaced.
    - The winner delivers to the cliff farms six days a week and said that it made a change to do it without the bag. She lost a few seconds at the second stile, where a dog was expecting a biscuit.
    - All 212 starters finished. Entry fees raised £3,100 for repairs to the coast path.
- slug: cricket-on-the-sandbank
  title: Tide stops play in the sandbank match
  published: 2025-10-04T19:15:00+01:00
  summary: The yearly fixture ended in its usual draw after 52 minutes.
  picture: { scene: regatta, light: dawn, caption: Both teams arrive at the ground. }
  tags: [Cricket]
  body:
    - The Middle Bank surfaced on time on Saturday, and the town and the island played cricket on it until it went away again.
    - The island made 47 for 3, helped by a boundary that was coming in to meet them. The town had reached 39 when square leg reported that he was afloat, and the umpires took the bails off to stop them drifting.
    - The series now stands at one win each and 58 draws. Next year's match is at ten past five in the morning.
  comments:
    - who: third_man
      said: We had them worried. Another four inches of beach and it was ours.
- slug: bowls-green-reopens
  title: Bowls club regrets its perfectly level green
  published: 2025-09-27T10:45:00+01:00
  summary: The old slope was worth six shots a match, members now believe.
  picture: { scene: field, light: dusk, caption: The relaid green. }
  tags: [Bowls]
  body:
    - The bowling club has finished its first season on a relaid green with its worst home record in living memory.
    - The old surface fell nine centimetres towards the sea, a fact known to every member and to no visitor. The new one was levelled by laser, and home bowls have been finishing a yard inland of the jack since April.
    - Away results, on the other hand, have improved greatly. A motion to have the slope put back was withdrawn when the treasurer read out the price.
