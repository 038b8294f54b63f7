/** Short articles on different events, a paragraph to an entry. */
export const ARTICLES = {
  ferry: {
    title: 'Island ferry sails again after propeller repairs',
    paragraphs: [
      'The island ferry Morwenna will sail again on Monday after engineers replaced both propeller shafts in the dry dock at Penwick.',
      'The ferry has been out of service since a storm in January, when she struck a sunken barge near the breakwater and limped home on one engine.',
      'Islanders have relied on a chartered launch that carries twelve passengers and no cars, and farmers say that they could not get their lambs to market.',
      'Captain Elin Trevose said that sea trials had gone well, and that the Morwenna was now quieter and a little faster than before the accident.',
      'The harbour trust paid for the repairs out of its reserves, and hopes to recover most of the cost from the owners of the barge.',
      'A summer timetable with two more crossings a day begins at Easter, and season tickets will be extended by the weeks that were lost.',
    ],
  },
  bridge: {
    title: 'Council votes for a swing bridge for cyclists',
    paragraphs: [
      'Councillors voted last night to build a swing bridge for cyclists across the Tamsin canal, ending eleven years of argument about tolls.',
      'The bridge will join the railway station to the college, and spare riders a detour of two miles along a road that lorries use all day.',
      'Boat owners had opposed the plan, fearing long waits at weekends, but were won over by a promise that the span will open on demand.',
      'Work is to start in autumn and should take fourteen months, during which the towpath will be closed between the lock and the old maltings.',
      'A regional transport fund pays for three quarters of the scheme, and the remainder comes from the sale of a disused depot.',
    ],
  },
  orchard: {
    title: 'Late frost ruins the cherry harvest',
    paragraphs: [
      'Growers in the Lyn valley expect to lose most of their cherry harvest after a late frost caught the orchards in full blossom.',
      'Some lit candles between the trees through the night, while others ran sprinklers in the hope that a coat of ice would shield the buds.',
      'Apples and pears, which flower later, seem to have escaped, though nobody will be sure of that until the fruit has set.',
      'The growers have asked the ministry for emergency loans, and warn that seasonal pickers will find little work this summer.',
    ],
  },
}

/** The ferry's return, as two other papers tell it. */
export const FERRY_RETOLD = [
  {
    title: 'Morwenna back on Monday',
    text: 'Crossings to the island resume next week. New propeller shafts were fitted to the Morwenna at Penwick, the ferry having hit a barge in a storm. Islanders were left with a small launch. Elin Trevose, her captain, praised the engineers of the dry dock.',
  },
  {
    title: 'Relief for islanders as ferry leaves Penwick dock',
    text: 'Islanders cheered as the Morwenna left dry dock. A barge had wrecked the ferry’s propeller shafts, and repairs at Penwick took weeks. Captain Trevose expects the first crossing to the island to be full.',
  },
]

/** An article's values, with its paragraphs changed by `edit`. */
export const told = ({ title, paragraphs }, edit = (all) => all) => ({ title, text: edit(paragraphs).join('\n\n') })
