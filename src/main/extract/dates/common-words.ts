import { Phrases } from './phrases'

// These are known whatever the language, because they stand around numeric dates, which need no language to be read.

/** Before a time of day. */
export const AT = Phrases.of(
  'at,@,um,à,às,a las,a la,a les,alle,alle ore,ore,ora,om,o,v,u,kl,klo,kell,godz,o godz,saat,pukul,jam,lúc,vào lúc,' +
    'в,во,о,об,у,στις,ώρα,الساعة,في,ساعت,בשעה,เวลา',
)

/** After a time of day. */
export const O_CLOCK = Phrases.of("o'clock,Uhr,uur,h,hs,hrs,horas,heures,hod,val,ч,น,बजे")

/** Between the parts of a date. */
export const DATE_GLUE = Phrases.of(
  "of,the,de,del,di,d',ngày,năm,г,года,год,р,року,рік,r,roku,godine,ko,eko,a,an,ean,ein,م,سنة,ماه,พ.ศ,ค.ศ,ที่",
)

/** Before a date, where it shows that one may follow. */
export const LABELS = Phrases.of(
  'on,posted,published,updated,edited,modified,added,created,submitted,written,date,dated,last,since,' +
    'am,den,vom,Stand,Datum,veröffentlicht,aktualisiert,le,du,publié,mis à jour,modifié,el,publicado,actualizado,' +
    'em,atualizado,il,pubblicato,aggiornato,op,geplaatst,gepubliceerd,dnia,dodano,opublikowano,dne,publicerad,pada,' +
    'от,від,опубликовано,обновлено,добавлено,опубліковано,оновлено,发布于,发表于,更新于,更新,配信,公開,입력,수정',
)

/** After a date, before its author or its section. */
export const BYLINE = Phrases.of('by,in,from,via,von,par,por,da,door,av,af,przez,от,автор')

/** Before a count, which they leave as it is. */
export const ROUGHLY = Phrases.of(
  'about,around,over,almost,nearly,less than,more than,etwa,ca,ungefähr,über,fast,mehr als,weniger als,environ,' +
    "plus de,moins de,presque,plus d',moins d',cerca de,más de,menos de,mais de,casi,quase,alrededor de,circa," +
    'около,почти,более,близько,około,حوالي,نحو,约,約,약',
)

export const AND = Phrases.of('and,und,et,y,e,en,och,og,i,a,ve,и,і,та,و')

/** The parts of the day, each by the hour in its middle. Of 3:00 and 15:00, the nearer to that is meant. */
export const DAY_PERIODS = new Phrases<number>()
  .addList('am,a.m,午前,上午,早上,早晨,清晨,凌晨,오전,새벽,ص,صباحا,π.μ,πμ,утра,ранку,सुबह,sáng', 5.5)
  .addList('in the morning,morgens,du matin,de la mañana,da manhã,قبل از ظهر,صبح', 5.5)
  .addList('pm,p.m,午後,下午,傍晚,오후,저녁,م,مساء,μ.μ,μμ,вечера,вечора,शाम,chiều,tối', 17.5)
  .addList('in the afternoon,in the evening,nachmittags,abends,du soir,de la tarde,da tarde,بعد از ظهر,عصر', 17.5)
  .addList('noon,中午,ظهرا,дня,दोपहर,trưa', 13)
  .addList('midnight,at night,晚上,夜里,深夜,밤,ليلا,ночи,ночі,रात,de la noche,da noite', 22.5)

export const NAMED_HOURS = new Phrases<number>().addList('noon,midday', 12).addList('midnight', 0)

/** Before a number that is no day, as in "Issue 12, May 2025". */
export const NUMBERING = Phrases.of('issue,vol,volume,nr,number,Heft,numéro,número,выпуск')

/** Before a dotted number that is no date. */
export const VERSION = Phrases.of('v,ver,version,versión,versão,versione,wersja,версия,release,build,rev')
