# Stories that appear only in the paper's second design, by section.
town:
  - slug: gazette-has-a-new-look
    title: The Gazette has a new look, and the same opinions
    published: 2025-11-03T07:00:00+00:00
    summary: Our website has been rebuilt from the keel up. Some things are not where you left them.
    picture: { scene: town, light: day, caption: The Gazette's office has not been redesigned. }
    tags: [Gazette]
    body:
      - Regular readers will have noticed that everything has moved. The sections are now called topics, the stories sit in boxes, and the typeface has lost its feet.
      - The old site had served for eleven years and was kept running by one person, who has asked to be allowed a holiday. The new one can be read on a telephone, even on the ferry, as far as the second buoy.
      - Every story from the old site has been carried across, though some bookmarks will no longer work. The public notices stay exactly as they were, because nobody could find the password.
    comments:
      - who: limpet
        said: Put it back.
harbour:
  - slug: dredger-finds-bell
    title: Dredger brings up a ship's bell, and eleven bicycles
    published: 2025-11-02T15:20:00+00:00
    summary: The inner basin's first clearing in a generation has filled two skips and one museum case.
    picture: { scene: boats, light: dusk, caption: The inner basin is now a metre deeper. }
    tags: [Harbour, Heritage]
    body:
      - A bronze bell the size of a coal scuttle came up in the dredger's bucket on Saturday, on the last day of a fortnight's work in the inner basin.
      - The name on its rim has worn away but for three letters. The museum believes that it belonged to a coal schooner which sank at her mooring in a flat calm, an event that the town has never cared to discuss.
      - The bicycles may be claimed at the Harbour Office until the end of the month. None is thought to be rideable, although one still has its lights.
