export type Unit = 'year' | 'month' | 'week' | 'day' | 'hour' | 'minute' | 'second'

/** What sites print and Intl does not. Commas part the phrases; `;` parts the places of a numbered list. */
export interface Synonyms {
  /** From January. */
  months?: string
  /** From today, backwards. */
  days?: string
  /** From one. */
  counts?: string
  half?: string
  few?: string
  now?: string
  agoBefore?: string
  agoAfter?: string
  units?: Partial<Record<Unit, string>>
  /** Whole phrases, with `#` for the count. */
  ages?: Partial<Record<Unit, string>>
  /** Units that mean one, or two, of themselves. */
  singulars?: Partial<Record<Unit, string>>
  duals?: Partial<Record<Unit, string>>
}

export const SYNONYMS: Record<string, Synonyms> = {
  ar: {
    months:
      'كانون الثاني,جانفي;شباط,فيفري;آذار;نيسان,أفريل;أيار,ماي;حزيران,جوان;تموز,جويلية,يوليوز;آب,أوت,غشت;' +
      'أيلول,شتنبر;تشرين الأول;تشرين الثاني,نونبر;كانون الأول,دجنبر',
    days: ';الأمس,البارحة;أمس الأول',
    half: 'نصف',
    now: 'منذ لحظات,قبل لحظات,منذ قليل,قبل قليل',
    agoBefore: 'منذ',
    units: { year: 'أعوام', month: 'شهور' },
    singulars: { year: 'عام,سنة', month: 'شهر', week: 'أسبوع', day: 'يوم', hour: 'ساعة', minute: 'دقيقة' },
    duals: { year: 'عامين,سنتان', month: 'شهران', week: 'أسبوعان', day: 'يومان', hour: 'ساعتان', minute: 'دقيقتان' },
  },
  bn: { months: 'জানুয়ারি;ফেব্রুয়ারি;;;;;;আগষ্ট', agoAfter: 'আগে,পূর্বে' },
  cs: { now: 'právě teď,před chvílí' },
  da: { counts: 'en,et;to;tre', now: 'lige nu' },
  de: {
    months: 'Jänner;Feber;Mrz',
    days: 'heute Morgen',
    counts: 'einer,einem;zwei;drei;vier;fünf;sechs;sieben;acht;neun;zehn',
    half: 'einer halben,einem halben',
    few: 'wenigen,einigen,ein paar',
    now: 'gerade eben,soeben,eben',
    units: { year: 'Jahre,J', month: 'Monate,Mon', day: 'Tage,T,Tg' },
  },
  el: { agoBefore: 'πριν', agoAfter: 'πριν', days: ';χτες,εχθές' },
  en: {
    days: 'this morning,this afternoon,this evening,tonight;last night,yday;day before yesterday',
    counts: 'a,an,one;two,a couple of,a couple;three;four;five;six;seven;eight;nine;ten;eleven;twelve',
    half: 'half an,half a,a half,half',
    few: 'a few,few,several',
    now: 'just now,right now,moments ago,a moment ago,seconds ago',
    units: { year: 'yrs', month: 'mos,mth,mths', week: 'wks', hour: 'hrs', minute: 'mins', second: 'secs' },
  },
  es: {
    months: ';;;;;;;;setiembre',
    days: 'esta mañana;anoche;antier,antes de ayer',
    counts: 'un,una;dos;tres;cuatro;cinco;seis;siete;ocho;nueve;diez',
    half: 'media,medio',
    few: 'unos,unas,pocos,unos pocos',
    now: 'ahora mismo,justo ahora,hace un momento,hace instantes,hace un instante',
    agoAfter: 'atrás',
    units: { hour: 'hs,hrs', minute: 'mins', second: 'seg' },
  },
  fa: { counts: 'یک;دو;سه', half: 'نیم', few: 'چند', now: 'لحظاتی پیش,هم اکنون,همین الان', agoAfter: 'قبل' },
  fi: { now: 'juuri nyt,hetki sitten' },
  fr: {
    counts: 'un,une;deux;trois;quatre;cinq;six;sept;huit;neuf;dix',
    half: 'une demi',
    few: 'quelques',
    now: "à l'instant,il y a un instant",
    units: { minute: 'mn' },
  },
  he: { months: ';;מרס,במרס', half: 'חצי', now: 'הרגע', duals: { hour: 'שעתיים' } },
  hi: { months: ';;;;;;;;सितम्बर;अक्तूबर,अक्टूबर;नवम्बर;दिसम्बर', counts: 'एक;दो', now: 'अभी', agoAfter: 'पूर्व' },
  hu: {
    counts: 'egy;két',
    now: 'épp most,az imént',
    ages: { year: '# éve', month: '# hónapja', week: '# hete', day: '# napja', hour: '# órája', minute: '# perce' },
  },
  id: { now: 'baru saja', agoAfter: 'lalu', ages: { day: 'sehari yang lalu', hour: 'sejam yang lalu' } },
  it: {
    days: ";;l'altroieri",
    counts: "un,una,un';due;tre;quattro;cinque;sei;sette;otto;nove;dieci",
    half: "mezz'",
    few: 'pochi,qualche,alcuni',
    now: 'adesso,proprio ora,poco fa',
  },
  ja: { days: '本日,きょう;きのう;おととい', few: '数', now: 'たった今', units: { month: 'ヶ月,ヵ月,カ月,ケ月' } },
  ko: {
    days: ';;그제',
    now: '방금,방금 전,조금 전',
    units: { month: '달' },
    singulars: { day: '하루' },
    duals: { day: '이틀' },
  },
  ms: { agoAfter: 'yang lalu,lepas,yang lepas' },
  nb: { counts: 'en,ett,et;to;tre', now: 'akkurat nå' },
  no: { counts: 'en,ett,et;to;tre', now: 'akkurat nå' },
  nl: { counts: 'een;twee;drie', half: 'een half', few: 'een paar,enkele', now: 'zojuist', units: { hour: 'u,uren' } },
  pl: {
    days: 'dziś',
    counts: ';dwa,dwie;trzy',
    half: 'pół',
    few: 'kilka',
    now: 'przed chwilą,chwilę temu',
    units: { hour: 'godzina', minute: 'minuta' },
  },
  pt: {
    counts: 'um,uma;dois,duas;três;quatro;cinco;seis;sete;oito;nove;dez',
    half: 'meia,meio',
    few: 'alguns,algumas,poucos',
    now: 'agora mesmo,agora há pouco,há pouco,há instantes',
    agoBefore: 'faz',
    agoAfter: 'atrás',
  },
  ro: { counts: 'o,un;două,doi;trei', agoAfter: 'în urmă', units: { hour: 'ore', minute: 'minute' } },
  ru: {
    counts: 'один,одну;два,две,пару;три;четыре;пять;шесть;семь;восемь;девять;десять',
    few: 'несколько',
    now: 'только что',
    agoAfter: 'тому назад',
    units: { day: 'д,суток', minute: 'м' },
    singulars: { day: 'сутки', minute: 'минута' },
  },
  sv: { days: 'idag;igår', counts: 'en,ett;två;tre', now: 'just nu,nyss', agoAfter: 'sen' },
  th: { now: 'เมื่อสักครู่', agoAfter: 'ที่แล้ว,ที่ผ่านมา,ก่อน' },
  tr: { counts: 'bir;iki;üç', half: 'yarım', few: 'birkaç', now: 'az önce', agoAfter: 'evvel' },
  uk: {
    days: ';вчора,учора',
    counts: 'один,одну;два,дві;три',
    few: 'кілька,декілька',
    now: 'щойно',
    agoAfter: 'назад',
  },
  vi: { counts: 'một', few: 'vài', now: 'vừa xong', agoBefore: 'cách đây', units: { hour: 'tiếng' } },
  zh: {
    days: '今日;昨日,昨晚',
    half: '半,半个,半個',
    few: '几,幾',
    now: '刚刚,剛剛,刚才,剛才',
    agoAfter: '以前,之前',
    units: { week: '星期,个星期,個星期', day: '日', hour: '个小时,個小時', minute: '分' },
  },
}
