# The Harbour Gazette is fiction: its town, its clubs and its readers are invented.
name: Harbour Gazette
motto: News from Port Ellery and the Sound, since the first tide
timezone: Europe/London

sections:
  - { slug: town, name: Town, desk: Town Desk, blurb: "The council, the schools and the streets of Port Ellery." }
  - { slug: harbour, name: Harbour, desk: Harbour Desk, blurb: "Boats, catches, weather and the life of the Sound." }
  - { slug: sport, name: Sport, desk: Sports Desk, blurb: "Results and reports, on grass and on water." }
  - { slug: culture, name: Culture, desk: Arts Desk, blurb: "Stages, shelves, kitchens and galleries." }

mostRead:
  [ferry-cat-season-ticket, town-clock-four-minutes, gig-crew-takes-sound-cup, chowder-contest-tie, seal-on-slipway]

notices:
  - date: 30 October 2025
    title: Capstan Lane closed
    text: Capstan Lane will be shut to traffic from 3 to 7 November while the cobbles are relaid. Walkers may pass.
  - date: 27 October 2025
    title: Found on the east beach
    text: One oar, painted green, and a flask that was still warm. Describe either at the Harbour Office.
  - date: 22 October 2025
    title: Winter moorings
    text: Boats left on the outer trots after 15 November will be towed to the inner basin at the owner's cost.
  - date: 16 October 2025
    title: Allotments to let
    text: Three half plots at Windy Acre are free from the new year. One comes with a shed and established rhubarb.
  - date: 9 October 2025
    title: Foghorn test
    text: The horn on Gannet Point will sound at noon on the first Monday of each month, whatever the weather.
  - date: 1 October 2025
    title: Bell ringers wanted
    text: Practice is on Thursdays at seven. No experience is needed, but there are sixty-two stairs.

tides:
  - "Sat 1 Nov    high 02:14  4.6 m    low 08:31  1.4 m"
  - "Sun 2 Nov    high 03:05  4.9 m    low 09:22  1.1 m"
  - "Mon 3 Nov    high 03:51  5.2 m    low 10:09  0.8 m"
  - "Tue 4 Nov    high 04:35  5.4 m    low 10:54  0.6 m"
  - "Wed 5 Nov    high 05:18  5.6 m    low 11:38  0.5 m"
