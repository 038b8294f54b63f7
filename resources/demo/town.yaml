- slug: sea-wall-plan-approved
  title: Council backs a higher sea wall, with a walk along the top
  published: 2025-10-31T08:15:00+00:00
  summary: After six years and three designs, the Strand will get its defences. Work starts in April.
  picture:
    { scene: town, light: dawn, caption: The Strand at high water. The new wall will stand 80 centimetres higher. }
  tags: [Council, Flooding]
  body:
    - The town council voted by nine to two last night to raise the sea wall along the whole of the Strand, ending an argument that has outlasted two mayors and one bandstand.
    - The chosen design adds 80 centimetres of granite and puts a public footpath on top. Earlier plans were thrown out because they hid the sea from the ground floor of every house between the chandlery and the chapel. This one sets thick glass panels into the wall at fourteen places.
    - The work will cost £2.4 million, of which the town must find a fifth. It will be done in three lengths, so that the road is never closed from end to end, and will pause for regatta week.
    - The Strand has flooded four times in ten years. Sandbags will be handed out as usual this winter from the yard behind the fire station.
  comments:
    - who: strand_no9
      said: I have replaced the same carpet three times. Start tomorrow if you like.
    - who: limpet
      said: Who is going to clean the glass?
    - who: oldsalt52
      said: The same people who clean the bus shelter. So nobody.
- slug: town-clock-four-minutes
  title: Town clock, four minutes fast since 1961, will stay that way
  published: 2025-10-27T12:40:00+00:00
  summary: Repairers offered to put it right. Residents said they would miss the ferry.
  picture: { scene: town, light: day, caption: The clock tower from Market Square. }
  tags: [Heritage]
  body:
    - The clock in Market Square is going again after a summer in pieces, and at the public's request it is still wrong.
    - Its restorers traced the famous four minutes to a hand that was refitted one tooth out after a gale. They offered to correct it for nothing. A petition against the idea collected 612 names in a weekend, most of them on the morning boat.
    - The school, the bakery and the ferry all keep true time, the petition explained, and the town has spent six decades arriving at them just early enough. A small brass plate will now warn visitors.
  comments:
    - who: early_bird
      said: The only public service that has never let me down.
    - who: tick_tock
      said: My grandfather set his watch by it and then took four minutes off.
- slug: library-lends-tools
  title: Library starts lending drills, ladders and one concrete mixer
  published: 2025-10-23T09:30:00+01:00
  summary: The old map room has become a tool store, open to anyone with a reader's ticket.
  picture: { scene: hall, light: day, caption: The map room on opening day. }
  tags: [Library, Community]
  body:
    - Readers at Quay Street library can now take home a hedge trimmer with their thriller. Some 140 tools, all given by residents, went on loan this week from the room that used to hold the sea charts.
    - Loans last seven days and cost nothing. Volunteers from the repair café check each tool on its return, and will show a borrower which end to hold on Saturday mornings.
    - The wallpaper steamer is already booked until February. Staff ask that the concrete mixer is not brought back through the returns slot, or by way of the children's section.
  comments:
    - {
        who: shelf_life,
        said: Borrowed a drill and a book on putting up shelves. Now I need the book on filling holes.,
      }
- slug: school-roof-solar
  title: Primary school makes more power than it uses
  published: 2025-10-19T15:05:00+01:00
  summary: A year after the panels went up, the pupils have done the sums.
  picture: { scene: field, light: day, caption: The school field below the new roof. }
  tags: [Schools, Energy]
  body:
    - The 96 solar panels on Cliff Road Primary produced 31,000 kilowatt hours in their first year, about a tenth more than the school consumed.
    - The figures come from the top class, which has read the meter every school day and drawn the results on a chart that now runs the length of the corridor. Their report notes a sharp dip in June, which they put down to nesting gulls.
    - The surplus earned £410. The school council voted to spend it on a weather station, narrowly defeating a proposal for a goat.
- slug: late-bus-returns
  title: The late bus is back, on trial until Easter
  published: 2025-10-14T07:50:00+01:00
  summary: Route 4 will leave the junction at 23:10 on Fridays and Saturdays.
  picture: { scene: town, light: night, caption: Quay Street after dark. }
  tags: [Transport]
  body:
    - For the first time in eight years it will be possible to see the end of a film in the county town and still sleep in Port Ellery.
    - The extra journey meets the last train and calls at every stop to the quay. The operator says that it needs eighteen passengers a night to pay its way, and will publish the count each month.
    - Hotel and kitchen staff led the campaign. Several told the council that a taxi home took the first two hours of their wages.
  comments:
    - who: night_porter
      said: Use it or lose it. I shall be on it every week.
- slug: bakery-changes-hands
  title: Staff buy the Quay Street bakery, and the starter with it
  published: 2025-10-08T06:45:00+01:00
  summary: Seven employees have formed a co-operative to keep the ovens lit.
  picture: { scene: town, light: dusk, caption: The bakery is the third door from the tower. }
  tags: [Business, Food]
  body:
    - The town's last bakery will not close at Christmas after all. Its seven staff have bought the business from the retiring owners, with the help of 230 customers who each lent £100.
    - The sale includes two ovens, a van and a sourdough starter that is believed to be older than the van. Lenders may take their interest in money or in bread, and all but four have chosen bread.
    - The new owners plan one change. The shop will open at half past five on days when the fleet sails early.
- slug: orchard-on-old-tip
  title: Two hundred apple trees planted on the old tip
  published: 2025-10-02T14:20:00+01:00
  summary: The first crop is expected in four years, wind permitting.
  picture: { scene: field, light: dawn, caption: Windy Acre on planting morning. }
  tags: [Environment, Community]
  body:
    - Ninety volunteers turned out on Sunday to plant an orchard on the capped landfill above Windy Acre, where nothing taller than a thistle has stood for thirty years.
    - The trees are grafts from a single survivor behind the coastguard cottages, a hard yellow cooker that seems not to mind salt. They grow in raised banks of clean soil, behind a double hedge of sea buckthorn.
    - The fruit will be free to pick. Each tree has a number, and households that adopt one are asked to water it through its first two summers.
- slug: gull-proof-bins
  title: Gulls take nine days to open the gull-proof bins
  published: 2025-09-25T11:10:00+01:00
  summary: The supplier says that it has never seen two birds work the pedal together.
  picture: { scene: lighthouse, light: day, caption: The suspects over Gannet Point. }
  tags: [Council, Wildlife]
  body:
    - Twelve bins bought to end the scattering of chip papers along the front have been defeated in little more than a week.
    - Film taken from the ice cream kiosk shows two herring gulls standing on the foot pedal while a third goes in under the lid. The birds then change places. By Tuesday the method had spread to the car park.
    - The supplier will fit stiffer springs at its own expense, and has asked for a copy of the film.
  comments:
    - who: limpet
      said: Put them on the council.
    - who: kiosk_window
      said: They were watching the man who installed them. I said so at the time.
