import { distance } from 'fastest-levenshtein'

// A line is one meaning: English first, then German, French, Spanish, Italian, Russian, Ukrainian, Chinese and Japanese.
const MEANINGS = `
price cost amount preis prix precio prezzo цена стоимость ціна вартість 价格 価格 値段
brand make manufacturer maker mfr marke hersteller marque fabricant marca fabricante бренд марка производитель виробник 品牌 ブランド メーカー
model modell modele modelo modello модель 型号 モデル
sku mpn articleno articlenumber productcode itemcode partnumber artikelnummer reference referencia артикул 货号 品番
ean gtin upc barcode
name title headline heading titel nom titre nombre titulo nome titolo название имя заголовок назва 名称 标题 名前 タイトル
author writer writtenby byline autor verfasser auteur autore автор 作者 著者
publisher imprint verlag editeur editorial editore издательство издатель видавництво 出版社
company employer organisation organization firm firma unternehmen arbeitgeber entreprise societe empresa azienda компания работодатель компанія 公司 会社
location place venue ort standort lieu ubicacion lugar luogo место местоположение місце 地点 場所
city town stadt ville ciudad citta город місто 城市
country land pays pais paese страна країна 国家
address addr adresse anschrift direccion indirizzo адрес адреса 地址 住所
phone telephone tel telefon telefono телефон 电话 電話
fax telefax факс
email mail courriel correo почта пошта 邮箱
website homepage site web url link webseite сайт ссылка 网站
date day datum fecha data дата 日期 日付
published publication posted released release pub veroffentlicht erschienen parution publicacion публикация публикации
year jahr annee ano anno год рік 年份
salary pay wage gehalt lohn salaire salario sueldo stipendio зарплата оклад 薪资 給与
rating score stars bewertung valoracion valutazione рейтинг оценка оцінка 评分 評価
comments replies kommentare antworten commentaires comentarios commenti комментарии коментарі 评论 コメント
views aufrufe vues vistas просмотры перегляди 浏览量
category genre section kategorie rubrik categorie categoria genero категория жанр рубрика категорія 分类 カテゴリ
description details beschreibung descripcion descrizione описание опис 描述 説明
colour color farbe couleur colore цвет колір 颜色
size grosse groesse taille talla tamano taglia размер розмір 尺寸 サイズ
weight gewicht poids peso вес вага 重量
height hohe hoehe hauteur altura altezza высота рост висота 高度 高さ
width breite largeur ancho larghezza ширина 宽度
length lange laenge longueur longitud lunghezza длина довжина 长度
area flache flaeche wohnflache surface superficie площадь площа 面积
rooms zimmer pieces habitaciones locali комнаты кімнати
availability stock verfugbarkeit disponibilite disponibilidad наличие наявність 库存 在庫
quantity qty menge quantite cantidad quantita количество кількість 数量
currency wahrung waehrung devise moneda valuta валюта 货币 通貨
discount rabatt remise descuento sconto скидка знижка 折扣
condition zustand etat estado состояние стан
seller vendor verkaufer vendeur vendedor продавец продавець 卖家
image photo picture img bild foto imagen immagine фото изображение 图片 画像
engine motor moteur motore двигатель двигун
mileage odometer kilometerstand kilometrage kilometraje пробег пробіг
pages seiten paginas страницы сторінки 页数
language lang sprache langue idioma lingua язык мова 语言 言語
duration runtime dauer duree duracion durata длительность тривалість
deadline frist echeance plazo срок термін`

/** Words that make one quantity another: an old price is not the price. */
const QUALIFIERS = `
old was original list regular previous former alt ancien anterior старая стара
min minimum lowest from
max maximum highest to
start begin first
end last
shipping delivery versand livraison envio доставки
total sum
unit per
net netto
gross brutto
updated modified edited
count`

const FILLERS = 'the of a an de du la le el del der die das product item value text field info number no nr num'

const plain = (word: string) =>
  word.toLowerCase().normalize('NFKD').replace(/\p{M}/gu, '').normalize('NFC').replaceAll('ß', 'ss')
const singular = (word: string) => word.replace(/(?<=[a-z]{3})(?:ies|(?<!s)s|y)$/, '')
const rootsOf = (line: string) => line.split(' ').map((word) => singular(plain(word)))

function tableOf(text: string): Map<string, string> {
  const lines = text.trim().split('\n').map(rootsOf)
  return new Map(lines.flatMap((words) => words.map((word) => [word, words[0] ?? word])))
}

const [meanings, qualifiers, fillers] = [tableOf(MEANINGS), tableOf(QUALIFIERS), tableOf(FILLERS)]

export interface FieldName {
  /** Its words in one language, sorted. */
  words: string[]
  /** Its letters and digits as typed, in lower case. */
  letters: string
  /** Every word is in the table of meanings, so a name with other words means something else. */
  isKnown: boolean
  qualifiers: string
}

export function readName(name: string): FieldName {
  const spaced = name.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\p{N})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, ' ')
  const typed = plain(spaced).match(/[\p{L}\p{N}]+/gu) ?? []
  const letters = typed.join('')
  const all = meanings.has(singular(letters)) ? [singular(letters)] : typed.map(singular)
  const telling = all.some((word) => !fillers.has(word)) ? all.filter((word) => !fillers.has(word)) : all
  return {
    words: [...new Set(telling.map((word) => meanings.get(word) ?? qualifiers.get(word) ?? word))].sort(),
    letters,
    isKnown: telling.length > 0 && telling.every((word) => meanings.has(word)),
    qualifiers: [...new Set(telling.flatMap((word) => qualifiers.get(word) ?? []))].sort().join(),
  }
}

export type NameRelation = 'spelling' | 'meaning' | 'near' | 'unrelated' | 'different'

const SHORTEST_MISSPELT = 6

export function relationOf(a: FieldName, b: FieldName): NameRelation {
  // `field1`, `f2` and the like say nothing, even to each other.
  if ([a, b].some(({ words }) => !words.some((word) => /\p{L}{2}/u.test(word)))) return 'unrelated'
  if (a.letters === b.letters) return 'spelling'
  if (a.qualifiers !== b.qualifiers) return 'different'
  const shared = a.words.filter((word) => b.words.includes(word)).length
  if (shared === Math.max(a.words.length, b.words.length)) return 'meaning'
  if (shared === Math.min(a.words.length, b.words.length)) return 'near'
  const [digitsOfA, digitsOfB] = [a, b].map(({ letters }) => letters.replace(/\D/g, ''))
  if ((a.isKnown && b.isKnown) || (shared > 0 && digitsOfA && digitsOfB && digitsOfA !== digitsOfB)) return 'different'
  const length = Math.min(a.letters.length, b.letters.length)
  return length >= SHORTEST_MISSPELT && distance(a.letters, b.letters) <= length / SHORTEST_MISSPELT
    ? 'near'
    : 'unrelated'
}
