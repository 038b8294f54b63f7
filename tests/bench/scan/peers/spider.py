import json
import os
import resource
import sys

import scrapy
from scrapy.crawler import CrawlerProcess

job = json.loads(sys.argv[1])
rules = job["rules"]


class News(scrapy.Spider):
    name = "news"
    start_urls = job["starts"]

    def parse(self, response):
        yield from response.follow_all(css=rules["link"], callback=self.story)

    def story(self, response):
        story = {
            "link": response.url,
            "title": response.css(rules["title"] + "::text").get(),
            "published": response.css(rules["date"]).attrib["datetime"],
            "content": response.css(rules["content"]).xpath("string()").get(),
        }
        print(json.dumps(story))


# Every site is on one host here, so that host may have all 16 requests.
process = CrawlerProcess({"LOG_ENABLED": False, "TELNETCONSOLE_ENABLED": False, "CONCURRENT_REQUESTS_PER_DOMAIN": 16})
process.crawl(News)
process.start()

usage = resource.getrusage(resource.RUSAGE_SELF)
os.write(3, json.dumps({"cpuMs": (usage.ru_utime + usage.ru_stime) * 1000, "peakMb": usage.ru_maxrss / 1024}).encode())
