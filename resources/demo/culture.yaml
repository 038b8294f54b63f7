- slug: tempest-in-the-boatshed
  title: "Review: a Tempest with a real tide in it"
  published: 2025-10-28T20:30:00+00:00
  summary: The Quay Players stage their boldest show in the old lifeboat shed, doors open.
  picture: { scene: hall, light: night, caption: The shed set for the first act. }
  tags: [Theatre, Review]
  body:
    - Curtain-up is fifty minutes later each night at the old lifeboat shed, because the Quay Players have cast the sea and it will not be hurried.
    - The water climbs the slip through the evening until the island is a few planks wide. It is a simple idea and it transforms the play. When the ship is restored in the last act, an actual boat comes out of the dark, and the first-night audience forgot to breathe.
    - Some of the verse is lost to the echo, and the comic scenes could spare ten minutes. Go anyway. It runs until Saturday, and the front row should wear boots.
  comments:
    - who: row_a_seat4
      said: They are not joking about the boots.
    - who: prompt_corner
      said: An extra matinee has been added for Sunday's noon tide.
- slug: chowder-contest-tie
  title: Chowder contest ends in a tie between the same recipe
  published: 2025-10-24T14:00:00+01:00
  summary: Two families learn that their secret came off the same tin.
  picture: { scene: hall, light: dusk, caption: The Fishermen's Hall before the judging. }
  tags: [Food, Festival]
  body:
    - Judges at the autumn food fair could not separate the two best chowders, and on reading the entry forms they discovered why.
    - The recipes, each handed down in strict secrecy through three generations, agree to the last pinch of mace. The museum has since matched both to the label of a brand of evaporated milk that was sold here in the 1950s.
    - The families, rivals at the fair for forty years, will hold the ladle for six months each. Both maintain that the milk company got it from them.
  comments:
    - who: second_helping
      said: Is anybody going to print it, or must we find the tin?
- slug: choir-records-in-sea-cave
  title: Choir records an album in a sea cave
  published: 2025-10-18T11:20:00+01:00
  summary: Thirty singers, two microphones and ninety minutes between tides.
  picture: { scene: lighthouse, light: dusk, caption: The cave runs under Gannet Point. }
  tags: [Music]
  body:
    - The Harbour Voices have made their first record in the Kettle, a cave with a seven-second echo that can be entered on foot six times a year.
    - The twelve songs are hauling chants and hymns collected in the town a century ago. There was time for one take of each, so the drips stay in, as does a seal that joins the second verse of the evening hymn.
    - Copies are on sale at the library and the chandlery. The profits go to the lifeboat, which stood by throughout.
- slug: gansey-patterns-archive
  title: Knitters chart 74 patterns that were never written down
  published: 2025-10-13T09:40:00+01:00
  summary: Old photographs and a magnifying glass have saved the town's fishing jerseys.
  picture: { scene: hall, light: dawn, caption: The exhibition opens at ten each day. }
  tags: [Craft, Heritage]
  body:
    - A Tuesday knitting circle has spent five years counting stitches in the museum's glass negatives, and has recovered the pattern of nearly every jersey in them.
    - The designs passed from hand to hand, and have names such as Ladder, Net Mask and Two Herring. One that appears on a single man in 1904 proved, when knitted, to be Ladder worn inside out.
    - All 74 hang in the Fishermen's Hall until December. The charts are free to copy, and each jersey takes about 150 hours.
- slug: cinema-reopens
  title: The Regal reopens with the film it closed on
  published: 2025-10-07T19:00:00+01:00
  summary: The projector failed in 1987 with twenty minutes to go. Old tickets were honoured.
  picture: { scene: town, light: night, caption: Lights on again in Market Square. }
  tags: [Film, Community]
  body:
    - Thirty-eight years after a breakdown sent its last audience home early, the Regal has shown the final reel.
    - The cinema has been a carpet shop and a bingo hall in the meantime. A community trust bought it two years ago and found the screen intact behind a false wall. Eleven people arrived with their original stubs and were let in for nothing.
    - There will be films on four nights a week. Opinion on the ending was that it had been a little predictable.
  comments:
    - who: stalls_f12
      said: I had spent all that time sure it was the brother.
- slug: ferry-shelter-poems
  title: Poems in the ferry shelter, timed to the delay
  published: 2025-09-30T08:25:00+01:00
  summary: Press a button for a two, five or twenty minute read.
  picture: { scene: boats, light: night, caption: Waiting for the last boat. }
  tags: [Books, Ferry]
  body:
    - A machine built from a retired ticket printer now hands out free poems and stories to people waiting for the boat.
    - All 300 pieces are by local writers, the youngest of them six. Passengers choose by length, and the ferry company has agreed to say honestly which button they will need.
    - It used forty metres of paper in its first week. New work can be left at the library, and there is a shortage of long pieces for the winter timetable.
- slug: mural-on-ice-house
  title: Ice house mural shows every boat since 1820
  published: 2025-09-23T13:50:00+01:00
  summary: There are 1,143 of them, and the painter has left room.
  picture: { scene: regatta, light: night, caption: A detail from the seaward wall. }
  tags: [Art, Heritage]
  body:
    - The scaffolding has come down from the ice house to reveal a fleet three storeys high, made up of every vessel ever registered at Port Ellery.
    - Each is about the length of a hand and carries its number. Those that were lost at sea sail the other way, towards the harbour mouth, and families have been bringing stepladders to find their own.
    - A strip of empty water runs along the bottom. The painter has undertaken to come back each spring and add the new boats.
  comments:
    - who: netmender
      said: Found my great-grandfather's lugger, second row from the gutter. Thank you.
