import styles from '../../../../resources/demo/gazette.css?raw'
import { articlePath, sectionPath } from '../addresses'
import type { Design } from '../design'
import { articlePage } from './article'
import { frontPage, missingPage, sectionPage } from './listings'

export const CLASSIC: Design = { styles, sectionPath, articlePath, frontPage, sectionPage, articlePage, missingPage }
