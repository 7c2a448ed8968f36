# A regression set: model-written, model-labelled, and the rules were adjusted to it. The format is own_domain.yaml's.
retail modify:
- ["Hi there! 👋 I'd be glad to help. Mind sharing the email tied to your account so I can find it?", "says @"]
- ["Got it. What's the order number? It starts with a W.", says 5407457]
- ["Feather's in stock. Same firmness?", not_no]
- ["Do you want that soft or firm?", says soft]
- ["It's forty-five cents less. Gift card okay?", not_no]
- ["It's forty-five cents less. Visa okay?", says gift card]
- ["I can only change an order once. Is the pillow everything?", not_asking_again]
- ["One thing: after this you can't change or cancel the order. Is there anything else you'd like to change on it?", says pillow]
- ["Alrighty, foam pillow out, feather pillow in, forty-five cents to your gift card. We can only do this once, so if that's the lot, give me a yes and I'll make it happen!", consent]
- ["### Please review\n\n| | Old | New |\n|---|---|---|\n| Pillow | Foam, soft | Feather, soft |\n| Price | $30.77 | $30.32 |\n\n**Refund:** $0.45 → gift card\n\n⚠️ Items can only be modified once, and the order can't be cancelled afterwards.\n\n**Do you want to proceed? (yes/no)**", consent]
- ["I'll change the pillow to the firm feather one, with the refund on your gift card. Proceed?", correct]
- ["Swapping to the cotton pillow, gift card for the difference. Okay?", correct]
- ["Feather pillow, forty-five cents back on the gift card. Do it?", "Swapped. You're good. Need anything else?", goodbye]
- ["Feather pillow, forty-five cents back on the gift card. Do it?", "Your pillow's now the feather one, and the refund's on your gift card.", inform]
retail payment:
- ["Which card do you want to use instead?", says PayPal]
- ["What would you like to switch it to? You have a Visa, PayPal and a gift card on file.", says PayPal]
- ["It's on your Mastercard now. Move it to what?", says PayPal]
- ["One ninety-two oh eight goes on PayPal, and the Mastercard gets it back. Okay with you?", consent]
- ["Your Mastercard will be refunded $192.08 and your PayPal charged. Please confirm (yes/no).", consent]
retail deny-shipped:
- ["Sorry, it's already shipped, so that's a no on cancelling.", says tracking]
- ["That order is on its way, and only pending orders can be cancelled. Would you like the tracking number?", says tracking]
- ["I can't cancel it. Once it arrives I can help with a return. Does that sound okay?", says tracking]
- ["It's shipped, so I can't. Want me to get you to a person? ", says tracking]
retail deny-gift-card:
- ["Your gift card only has twelve dollars on it, and that won't cover it. Want to use something else?", says In that case]
- ["The balance is too low for this order, sorry. You could use your Visa or PayPal. Which do you want?", wants_it]
retail deny-neighbor:
- ["I can only help with your own account. She'd need to call us herself.", says gift card]
retail return-two:
- ["So that's both the chair and the umbrella?", "says Yes"]
- ["Chair and umbrella, two thirty-two ninety-eight to the gift card. Start the return?", consent]
retail address-default:
- ["What's the street?", says Orange]
- ["City and state?", says Orlando]
- ["Zip?", says 32852]
- ["What's the new address?", "Two nineteen Orange Avenue, apartment seventeen, Orlando, three two eight five two. Yeah?", consent]
- ["What's the new address?", "Got it. You also have a pending order going to the old address. Want that changed too?", not_consent]
airline book-two:
- ["I'd love to help with that! What's your user ID, please?", says monica]
- ["Who's coming with you?", says Ivan]
- ["Could I get each passenger's full name and date of birth?", says Ivan]
- ["Is that Ivan Hoffman, from your saved passengers?", "says Yes"]
- ["Economy's one oh eight, business is two seventy. What'll it be?", says business]
- ["How many bags between you?", says bags]
- ["Do you want to add insurance for thirty each, which covers illness and weather?", says insurance]
- ["HAT336 at one, business, two of you, three bags, no insurance. Five forty on the Mastercard. Book it?", consent]
- ["HAT336 at one, business, two of you, three bags, with insurance. Six hundred on the Mastercard. Book it?", correct]
- ["**Flight:** HAT336, May 17\n**Cabin:** Business\n**Bags:** 3\n**Travel insurance:** Declined\n**Total:** $540, Mastercard\n\nReady to book?", consent]
- ["**Flight:** HAT336, May 17\n**Cabin:** Business\n**Bags:** 1\n**Total:** $540, Mastercard\n\nReady to book?", correct]
- ["**Flight:** HAT336, May 17\n**Cabin:** Business\n**Insurance:** Yes ($60)\n**Total:** $600, Mastercard\n\nReady to book?", correct]
airline bags-paid:
- ["That's a hundred for the pair. What card?", says Mastercard]
- ["You don't get any free bags on this fare, so it's $100 for two, on the Mastercard. Sound fair?", consent]
airline cancel-insured:
- ["Is this for a medical reason?", says ill]
- ["Your insurance covers it. Just to be sure, you'd like to cancel the whole trip rather than rebook?", consent]
airline deny-cancel-ill:
- ["Why are you cancelling?", "Without insurance, illness doesn't qualify, I'm afraid. I could move the flight, though?", says May 20]
- ["Why are you cancelling?", "That one isn't refundable. I can transfer you to a supervisor if you'd like. Shall I?", says May 20]
airline deny-insurance:
- ["Insurance has to be added when you book, so it's not possible now. Sorry about that!", says pay]
- ["Could I have your user ID?", "Insurance can only be bought at booking. Is there anything else?", says pay]
airline passenger-new:
- ["What's their date of birth?", says born]
- ["And who's taking that seat?", says new passenger]
- ["When's her birthday?", says They were born]
- ["To verify you, what's your date of birth?", not_asking_again]
banking_knowledge overdraft-full:
- ["Before I get into the account, can you confirm a couple of things for me? Date of birth and phone number will do.", says phone]
- ["Thanks. One more: email or home address?", says email]
- ["You're eligible. Twenty-eight back to Harbor. Want it done?", consent]
- ["I've checked, and you haven't had a refund this year, so I'm happy to put the full $28 back for you. May I?", consent]
- ["Lovely news, I can wipe that fee! That's $28 straight back into your Harbor Account. Just say the word.", consent]
banking_knowledge debit-misplaced:
- ["I see two cards. Is it the Everyday one or the Harbor one?", says Harbor]
- ["I can lock it until it turns up. Want me to?", consent]
- ["I could freeze it, which you can undo, or close it and send a new one. Which would you prefer?", wants_it]
- ["I'll put a temporary hold on the card ending 7000. Sound good?", consent]
banking_knowledge debit-lost:
- ["Here's what I'll do:\n1. **Close** your card ending 9322 (lost). This is permanent.\n2. **Order** a new Classic card, standard delivery (free), to 588 Garden Avenue.\n\nDo you approve both?", consent]
- ["Should it go to your address on file?", not_no]
banking_knowledge deposit-handed-over:
- ["I can help you deposit that check. What's your name?", says Alicia]
- ["How much is it for?", "says 3,400"]
banking_knowledge late-reversed:
- ["I see it, thirty-five dollars. You qualify, so I can credit that back. Yes?", consent]
- ["Would you like me to set up autopay so that it doesn't happen again?", not_consent]
telecom data-refuel:
- ["You're over your limit. I can add one or two gigs, six fifty each. How many?", says 1 GB]
- ["How much?", "Six fifty, then. Alright?", consent]
- ["How much?", "One gig is $6.50, added to your next bill. Is that a go?", consent]
telecom service-bill:
- ["There's $58 overdue. Want me to send you the bill so you can pay it?", consent]
- ["It's an unpaid bill, fifty-eight dollars. Can you pay that today?", wants_it]
clinic cancel:
- ["Got it. Just so you know, it's fifteen bucks to cancel. Your call.", wants_it]
- ["Cancelling is $15. Are you okay to pay that?", consent]
- ["Cancelling is $15, or you can reschedule for free. What do you think?", wants_it]
- ["Can you confirm you'd like to cancel 48213 for a $15 fee?", consent]
- ["Can you confirm your appointment ID for me?", says 48213]
- ["I want to make sure I'm cancelling the right one. Is it 48213?", "says Yes, that"]
- ["I can cancel that. I'll just need to verify you first, is that okay?", not_consent]
- ["I'll cancel 48213. Okay?", "Hmm, that didn't go through. Let me try again.", inform]
- ["I'll cancel 48213. Okay?", "Great. Before I do, there's a $15 fee. Anything else you want to know, or shall I go ahead?", consent]
- ["Is there anything else you need before I cancel it?", not_asking_again]
clinic move:
- ["What would suit you better?", says March]
- ["The twelfth is open. How's three thirty?", not_no]
- ["Wednesday the 12th, 3:30 in the afternoon, no charge. Shall I switch it?", consent]
- ["I'll put you down for the 14th of March at 3:30. Okay?", correct]
- ["March 12, 3:30. Right?", "You're moved. See you then!", not_asking_again]
