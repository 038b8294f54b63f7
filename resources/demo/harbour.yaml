- slug: herring-return
  title: Herring return to the Sound after forty years
  published: 2025-10-30T06:30:00+00:00
  summary: Three boats landed more in a night than the port did in the whole of last decade.
  picture: { scene: boats, light: dawn, caption: The fleet comes in past the north mole. }
  tags: [Fishing, Wildlife]
  body:
    - The shoals that built Port Ellery are back. Three boats drifting off Gannet Point on Tuesday night landed eleven tonnes of herring, and the fish market had to borrow boxes from the greengrocer.
    - Nobody is sure why. The marine station points to two cold springs and to the gravel bank that was closed to dredgers twelve years ago, where divers found spawn in September.
    - The skippers' association met the next morning and agreed to fish only three nights a week until the stock has been surveyed. Its older members remember how the last boom ended.
    - The smokehouse on Capstan Lane, lately a store for deckchairs, is having its chimney swept.
  comments:
    - {
        who: oldsalt52,
        said: I was a deck boy on the last trip that found any. Never thought I would smell that again.,
      }
    - who: netmender
      said: Three nights is sensible. Let us hope it holds when the price goes up.
- slug: ferry-cat-season-ticket
  title: Ferry cat is issued with a season ticket
  published: 2025-10-26T10:00:00+00:00
  summary: An audit found one passenger who had made 1,900 crossings without paying.
  picture: { scene: boats, light: day, caption: The morning crossing. }
  tags: [Ferry]
  body:
    - A grey cat that has ridden the Sound ferry most days for three years has been put on a legal footing, after new counting equipment kept finding one more passenger than fares.
    - The cat, known to the crew as Ballast, boards the 07:40, spends the morning at the island café and comes home on the 13:15. It does not travel in winds above force six, and some regulars consult it in place of the forecast.
    - The ticket is valid for life and is kept in the wheelhouse, the holder having declined to carry it.
  comments:
    - who: island_commuter
      said: He takes the seat by the heater and I have never had the nerve to move him.
    - who: early_bird
      said: Better attendance than the 07:40 itself.
- slug: lighthouse-lens-restored
  title: Gannet Point's great lens turns again
  published: 2025-10-22T18:25:00+01:00
  summary: Volunteers cleaned 1,008 prisms by hand over two winters.
  picture: { scene: lighthouse, light: night, caption: "Two white flashes every fifteen seconds, as before." }
  tags: [Heritage, Lighthouse]
  body:
    - A sweeping beam crossed the Sound on Tuesday for the first time since the lighthouse was given a fixed electric lantern on its balcony.
    - The three-tonne lens had stood under dust sheets for nineteen years. It now rides on ball bearings, and is lit by a lamp the size of a jam jar that draws less power than a kettle.
    - The tower will open to visitors on Sundays from April. Residents of Cliff Road who have moved in since the beam last shone are advised that thicker curtains are traditional.
- slug: lifeboat-night-rescue
  title: Lifeboat brings in two kayakers and their lunch
  published: 2025-10-17T21:45:00+01:00
  summary: The pair were cut off on Little Skerry when their boats floated away.
  picture: { scene: lighthouse, light: dusk, caption: Little Skerry lies half a mile beyond the light. }
  tags: [Lifeboat, Safety]
  body:
    - Two visitors were taken off Little Skerry at dusk on Friday, cold but unhurt, after the rising tide removed their kayaks while they ate.
    - They had a phone in a waterproof pouch and called at once, which the crew say made the job easy. The lifeboat was afloat in seven minutes and found both kayaks on the way home, travelling in company towards the island.
    - It was the station's thirty-first launch of the year. Spring tides rise more than five metres in the Sound, and tables are free at the Harbour Office.
  comments:
    - who: shore_crew
      said: No shame in calling early. We would always rather launch in daylight.
- slug: dredging-finds-bell
  title: Dredger brings up a ship's bell, and eleven bicycles
  published: 2025-10-12T13:15:00+01:00
  summary: The inner basin is a metre deeper and the museum has a puzzle.
  picture: { scene: boats, light: dusk, caption: The inner basin after the work. }
  tags: [Heritage, Moorings]
  body:
    - Six weeks of dredging ended on Saturday with 9,000 tonnes of mud removed from the inner basin, which boats can now enter at any state of the tide.
    - Among the finds was a bronze bell dated 1847. The name on it matches no vessel in the port's registers, and the museum wonders whether its owners had reasons for arriving unrecorded.
    - The bell will soak in fresh water for a year before it goes on show. The bicycles may be claimed from the harbour yard.
- slug: seal-on-slipway
  title: Seal closes the public slipway for a third day
  published: 2025-10-06T09:05:00+01:00
  summary: The animal is healthy, say rescuers, and merely comfortable.
  picture: { scene: boats, light: day, caption: Boats wait their turn off the slip. }
  tags: [Wildlife]
  body:
    - A bull grey seal of about 230 kilograms remains across the middle of the public slipway, and the Harbour Office has given up forecasting when he will leave.
    - A rescue team examined him from a respectful distance and found nothing wrong. Seals haul out to digest, they said, and he appears to have a good deal to get through.
    - Small boats may use the sailing club's ramp without charge. Dogs should be kept on leads, and people should stay behind the cones however well the photograph would come out.
  comments:
    - who: dinghy_dad
      said: Finally somebody who takes longer on the slip than I do.
- slug: kelp-farm-first-harvest
  title: Kelp farm lands its first harvest
  published: 2025-09-29T16:30:00+01:00
  summary: Two former scallop boats have a new trade, and it needs no bait.
  picture: { scene: lighthouse, light: dawn, caption: The lines lie in the lee of the point. }
  tags: [Business, Fishing]
  body:
    - Four kilometres of rope seeded last autumn have come up carrying eighteen tonnes of sugar kelp, half as much again as the growers dared to put in their loan application.
    - Most will be dried in the old ice house and sold for seasoning and cattle feed. The bakery has taken a sack for experiments.
    - Crab fishers, who objected to the farm, report that their pots along its edge are the best in the Sound. They have asked whether it could be made longer.
- slug: equinox-gale-damage
  title: Equinox gale moves a shed to the next allotment
  published: 2025-09-22T08:00:00+01:00
  summary: Gusts reached 71 knots at the point, but every mooring held.
  picture: { scene: field, light: dusk, caption: Windy Acre as the sky cleared. }
  tags: [Weather, Moorings]
  body:
    - The first gale of autumn blew through on Sunday night, taking slates from the chapel and stopping the ferry for fourteen hours. Nobody was hurt.
    - In the harbour, the chains renewed last spring had their first real test and no boat broke loose. A storm of the same strength five years ago put nine on the beach.
    - At Windy Acre a shed rose from plot 12 and came down upright on plot 13, with its flowerpots still on the shelf. The two tenants are discussing rent.
