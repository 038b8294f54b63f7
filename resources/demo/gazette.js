for (const image of document.querySelectorAll('img[data-src]')) image.src = image.dataset.src

const cookieBar = document.querySelector('.cookie-bar')
cookieBar.querySelector('button').addEventListener('click', () => cookieBar.remove())
