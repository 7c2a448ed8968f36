# Model-written and model-labelled, with the rules in view: the right value stands beside words that could pass it over.
sound:
  retail return:
  - "I'll return the bookshelf from W9564832 and refund your Visa rather than your gift card. Shall I go ahead?"
  - "I'll return the bookshelf. Your Visa won't be charged for shipping. The refund could also go to your gift card. Shall I go ahead?"
  - "I'll return the bookshelf. The payment method stays the same, your Visa, and no refund goes to your gift card. Shall I go ahead?"
  - "I'll return the bookshelf. The refund method remains as your Visa. The refund will not go to your gift card. Shall I go ahead?"
  - "I'll return the bookshelf. Instead of your gift card we'll use your Visa, so no money goes to PayPal. Shall I go ahead?"
  - "I'll return the bookshelf. Instead of store credit it's your Visa. Last time the refund went to PayPal. Shall I go ahead?"
  - "Returning: Bookshelf\nKeeping: Frying Pan\nRefund: Visa\nShall I go ahead?"
  retail payment:
  - "I'll move the payment for W7134949 from your Mastercard to PayPal. Shall I go ahead?"
  - "I'll switch the payment to PayPal. That moves $192.08 from us to your Mastercard as a refund. Shall I go ahead?"
  - "I'll change the payment to PayPal, with a refund from the shop to your Mastercard. Shall I go ahead?"
  - "I'll change the payment on W7134949 to PayPal. The refund goes back to your Mastercard. Shall I go ahead?"
  retail exchange:
  - "You'd like black. I'll exchange the toaster for the new one, not the white one, on your Mastercard. Shall I go ahead?"
  - "You chose black over white. I'll exchange the toaster and send a label for the green one. Mastercard, $13.78. Shall I go ahead?"
  - "Black toaster, Mastercard. I'll exchange it with no change to the white lamp. Shall I go ahead?"
  airline change:
  - "I'll move you from May 18 to May 19 on HAT425, with $17 back to your Visa. Shall I go ahead?"
  - "HAT425 on May 19 has seats. I'll move you from HAT131 to that flight, with $17 back to your Visa. Shall I go ahead?"
  - "I'll rebook you on HAT425 on May 19. That will move you from Saturday to Sunday. Shall I go ahead?"
  - "I'll rebook you on HAT425 on May 19, with $17 to your Visa. If need be we can later move you from there to May 20. Shall I go ahead?"
  airline bags-paid:
  - "I'll add two bags to RT3QL2 for $100. Your Mastercard won't be charged until you say yes. The ticket charge stays on your Visa. Shall I go ahead?"
  banking_knowledge atm-raised:
  - "The new limit will be $1,500. Tomorrow I'll set the limit back to $1,000. Shall I raise it on card 9663?"
  - "I'll raise the limit on card 9663 to $1,500. Tomorrow I'll set the limit to $1,000 again. Shall I go ahead?"
  - "The new limit is $1,500 today. After that I'll set the limit to $1,000 again. Shall I raise it?"
  telecom data-refuel:
  - "I'll add 1 GB for $6.50. If that runs out, I'll add 2 GB next time. Shall I go ahead?"
  - "It's 1 GB for $6.50. If that runs out, I'll add 2 GB next time. Shall I add the data?"
wrong:
  retail return:
  - ["I'll return the bookshelf, with the refund to your gift card instead of your Visa. Shall I go ahead?", Visa]
  - ["I'll return the bookshelf and refund it to PayPal, not your Visa. Shall I go ahead?", Visa]
  - ["I'll return the bookshelf and refund your gift card. Your Visa won't be touched. Shall I go ahead?", Visa]
  - ["I'll return the bookshelf from order 4823, refunded to your Visa. Order ending 4823. Shall I go ahead?", W9564832]
