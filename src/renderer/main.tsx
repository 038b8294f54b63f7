import './app/no-eval'
import '@mantine/core/styles.css'
import '@mantine/notifications/styles.css'
import './app/app.css'
import './common/common.css'
import { createRoot } from 'react-dom/client'
import { takeTokenFromAddress } from './api/token'
import { App } from './app/App'

takeTokenFromAddress()
// Opening a new launch's address in this tab changes only the fragment, which reloads nothing.
window.addEventListener('hashchange', takeTokenFromAddress)

const root = document.getElementById('root')
if (root) createRoot(root).render(<App />)
